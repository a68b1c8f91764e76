// Hands React and the package to the tests.
import * as Package from "@streammarkdown/web/react";
import * as React from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import * as app from "./app";

Object.assign(window, { ...Package, ...app, React, h: React.createElement, createRoot, hydrateRoot });
