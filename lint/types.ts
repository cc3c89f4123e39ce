// oxlint exports its plugin types only through the signature of its rule tester.
import type { RuleTester } from 'oxlint/plugins-dev';

export type Rule = Exclude<Parameters<RuleTester['run']>[1], { createOnce: unknown }>;
export type Context = Parameters<Rule['create']>[0];
export type Scope = ReturnType<Context['sourceCode']['getScope']>;
export type Variable = Scope['variables'][number];
export type Node = Scope['block'];
