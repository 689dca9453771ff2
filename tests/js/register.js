// `npm test` loads this first, so that Node finds "/play/..." where the server would.

import { register } from "node:module";

register("./hooks.js", import.meta.url);
