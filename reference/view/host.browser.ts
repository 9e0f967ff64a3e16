import { startPage } from "./page/start.js";

void startPage();
