// The entry of the page that `xqrank review` writes: one game, with nothing to load.

/** @import {GamePack, Profile} from "./types.js" */
import { currentAddress } from "./address.js";
import { embedded, fill } from "./dom.js";
import { grouped } from "./format.js";
import { drawFrame } from "./frame.js";
import { t } from "./language.js";
import { gamePage } from "./page-game.js";
import { unpack } from "./unpack.js";

/** @type {{pack: GamePack, profile: Profile}} */
const { pack, profile } = embedded("data");
const page = gamePage(unpack(pack.games[0], pack.words), currentAddress().options);

document.title = page.title;
fill(drawFrame(null, [], t.analysedBy(profile.engine, grouped(profile.nodes))), page.content);
addEventListener("keydown", (event) => page.onKey?.(event));
