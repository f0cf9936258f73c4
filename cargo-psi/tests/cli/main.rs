//! The command line, used as a user would. One binary, so that the tests share their builds.

mod ci;
mod doctor;
mod drafting;
mod inspecting;
mod install;
mod libraries;
mod new;
mod package;
mod run;
mod sandbox;
mod stubs;
mod tutorial;
