import {
  AppsMethods,
  AppsVersion,
  Declined,
  DiscoveryMethod,
  Extension,
  ExtensionMethods,
} from "./generated/view.js";
import { constantsOf } from "./shape.js";

export const EXTENSION = constantsOf(Extension);
export const METHOD = constantsOf(ExtensionMethods);
export const DISCOVERY = DiscoveryMethod.schema.const;
export const DECLINED = constantsOf(Declined);

export const APPS = constantsOf(AppsMethods);
export const APPS_VERSION = AppsVersion.schema.const;

export type MethodName = keyof typeof METHOD;
