package rules

var languageRules = []Rule{
	{
		"LANG-1", "A late #extension", []Kind{Undefined}, "SL 3.3",
		"An `#extension` directive must come before any token that is not the preprocessor's. Some drivers refuse a later " +
			"one and others accept it, and neither is blamed.",
	},
	{
		"LANG-2", "A shader that is not a whole stage", []Kind{Undefined, Warning}, "7.3, SL 6.1",
		"A shader of which nothing is left after preprocessing has no use, and usually lacks a macro that selects its code. One that has " +
			"no `main`, lacks a layout that its stage needs, or calls a function that it does not define, links only beside another of its stage.",
	},
}
