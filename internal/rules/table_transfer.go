package rules

var transferRules = []Rule{}
