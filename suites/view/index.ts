import { type Group, group } from "../../runner/group.js";
import { AppsInitializeResult } from "../../spec/generated/view.js";
import { Pages } from "../../targets/view/pages.js";
import { prepareSetup } from "../../targets/view/setup.js";
import { acceptanceChecks, WHOLE_HOST } from "./acceptance.js";
import { bridgeChecks } from "./bridge.js";
import { checkoutChecks } from "./checkout.js";
import { confirmationChecks, waits } from "./confirmation.js";
import { effectChecks } from "./effects.js";
import { detectionChecks } from "./feature-detection.js";
import { Host, type Shared } from "./host.js";
import { isolationChecks } from "./isolation.js";
import { openInAciChecks } from "./open-in-aci.js";
import { paramChecks } from "./params.js";
import { promptTextChecks } from "./prompt-text.js";
import { removalChecks } from "./removal.js";
import { sandboxChecks } from "./sandbox.js";
import { sequences } from "./sequences.js";
import { unknownMethodChecks } from "./unknown-methods.js";
import { urlChecks } from "./urls.js";

export const groups: Group[] = [
  group({
    // They start in this order: first the one that mostly waits, and last those that leave traces.
    checks: [
      waits,
      ...bridgeChecks,
      ...sandboxChecks,
      ...detectionChecks,
      ...unknownMethodChecks,
      ...confirmationChecks,
      ...promptTextChecks,
      ...paramChecks,
      ...isolationChecks,
      ...checkoutChecks,
      ...urlChecks,
      ...openInAciChecks,
      ...effectChecks,
      ...acceptanceChecks,
      sequences,
      ...removalChecks,
    ],
    parallel: 3,
    shared: [WHOLE_HOST],
    async open(session) {
      const setup = await prepareSetup(session);
      const pages = new Pages(setup);
      session.defer(() => pages.close());
      const target = { option: "hostPage", address: session.settings.hostPage ?? "" };
      session.identify(target);
      const { handshake } = await pages.start(session);
      const result = handshake.reply?.result;
      if (AppsInitializeResult.is(result)) session.identify({ ...result.hostInfo, ...target });
      const shared: Shared = { setup, pages, handshake, controls: new Map() };
      return (context) => ({ host: new Host(shared, context) });
    },
  }),
];
