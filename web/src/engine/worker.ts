// The notepad's engine, as its workers offer it.

import { expose } from "comlink";
import * as wasm from "../../generated/casefile_web";
import { responder } from "./protocol";

const api = {
  ...responder(wasm),

  runJob(job: string, onReport: (report: string) => void): void {
    wasm.run_job(job, { post: (report) => onReport(report) });
  },
};

export type Api = typeof api;
expose(api);
