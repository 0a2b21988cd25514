import { feedbackApp } from "./http";

feedbackApp().listen(Number(process.argv[2] ?? 3000), "127.0.0.1");
