version: 1
include_paths: include
prelude: "#version 450"
