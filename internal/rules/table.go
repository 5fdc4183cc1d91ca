package rules

import "slices"

// table is the rule book. docs/rules.md is made from it.
var table = slices.Concat(
	interlockRules, coverageRules, indirectRules, memoryRules, subgroupRules, rasterRules,
	textureRules, transferRules, numericRules, valueRules, languageRules, proofRules,
)
