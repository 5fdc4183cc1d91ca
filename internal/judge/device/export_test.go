package device

// CheckNeeds lets tests leave the compiler out.
var CheckNeeds = checkNeeds
