"use strict";

const { buildService } = require("./src/service");

buildService().listen(Number(process.env.PORT || 3000), "127.0.0.1");
