// The KTX2 transcoder builds its calls into and out of WebAssembly from text, which takes 'unsafe-eval' in the
// page's policy. These closures make the same calls. The names in them are those in scope where each goes.

const CALL_INTO_WASM = `function (...values) {
  const destructors = needsDestructorStack ? [] : null;
  const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
  if (isClassMethodFunc) values.unshift(this);
  const wired = types.map((type, at) => type.toWireType(destructors, values[at]));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  if (destructors) runDestructors(destructors);
  else types.forEach((type, at) => type.destructorFunction?.(wired[at]));
  if (returns) return argTypes[0].fromWireType(result);
}`;

const CALL_OUT_OF_WASM = `function (self, method, destructorsRef, pointer) {
  const values = types.map((type) => {
    const value = type.readValueFromPointer(pointer);
    pointer += type.argPackAdvance;
    return value;
  });
  if (kind === 0) values.unshift(self);
  const result = kind === 1 ? new method(...values) : method.call(...values);
  if (!retType.isVoid) return emval_returnValue(retType, destructorsRef, result);
}`;

export function withoutEval(transcoder: string): string {
  return transcoder
    .replace('newFunc(Function,args)(...closureArgs)', CALL_INTO_WASM)
    .replace('newFunc(Function,params)(...args)', CALL_OUT_OF_WASM);
}
