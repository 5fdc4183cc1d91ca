package rules

var languageRules = []Rule{
	{
		"LANG-1", "A late #extension", []Kind{Undefined}, "SL 3.3",
		"An `#extension` directive must come before any token that is not the preprocessor's. Some drivers refuse a later " +
			"one and others accept it, and neither is blamed.",
	},
}
