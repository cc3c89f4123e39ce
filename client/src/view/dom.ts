export { element, setText } from '../dom.ts';
