import { type Group, group } from "../../runner/group.js";
import { openBrowser } from "../../targets/browser/launch.js";
import { serveStage } from "../../targets/shim/site.js";
import { readShim } from "../../targets/shim/source.js";
import { Stage } from "../../targets/shim/stage.js";
import { sharing } from "../../targets/shim/stages.js";
import { ShimView } from "../../targets/shim/view.js";
import { degradingChecks } from "./degrading.js";
import { detectionChecks } from "./detection.js";
import { ALLTERNIT_HOST } from "./host.js";
import { loadingChecks } from "./loading.js";
import { methodChecks } from "./methods.js";
import { otherWindowChecks } from "./other-windows.js";
import { replyChecks } from "./replies.js";
import { sharedBridgeChecks } from "./shared-bridge.js";

export const groups: Group[] = [
  group({
    checks: [
      ...loadingChecks,
      ...detectionChecks,
      ...methodChecks,
      ...replyChecks,
      ...otherWindowChecks,
      ...sharedBridgeChecks,
      ...degradingChecks,
    ],
    async open(session) {
      const { shim: path = "", timeoutMs } = session.settings;
      session.identify({ option: "shim", address: path });
      const source = await readShim(path);
      const browser = await session.share(openBrowser);
      const site = await serveStage(source, timeoutMs);
      session.defer(site.close);
      const openStage = (): Promise<Stage> => Stage.open(browser, site.origin, timeoutMs);
      const stage = await openStage();
      session.defer(() => stage.close());
      // A shim that freezes as it loads ends the class here, and not after a wait in every check.
      await ShimView.open(stage, session, { answers: { ...ALLTERNIT_HOST } });
      const perform = sharing(stage, openStage);
      return () => ({ source, perform });
    },
  }),
];
