package rules

var textureRules = []Rule{}
