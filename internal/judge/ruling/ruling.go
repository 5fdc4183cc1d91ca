// Package ruling holds what the judge asks the reference about the cells in which a
// driver differs, and what it is told. It is internal so that this is no public API.
package ruling

import (
	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// Visible is the share of its scale by which a value must be off for that to
// count as another result: more than 8 codes of an 8-bit colour. It never decides a verdict,
// only whether a pass carries a warning.
const Visible = 8.5 / 255

// A Request asks what the rules allow for some cells of a capture.
type Request struct {
	Scene   *scene.Scene // the plan's, with the checks as the judge has completed them
	Profile scene.Profile
	Errors  map[int]scene.GLError // the choice among legal errors

	// Readings are the ambiguous rules that the reference's own run has met.
	Readings scene.Reading

	// Want is the reference's capture, with its lists in the order of Got.
	Want, Got *scene.Capture

	// Cells are those in question, by resource, ascending. For those that are also in
	// Missed, the scene's own tolerance has been used up.
	Cells, Missed map[string][]int

	// Given names the resources that later steps are to read from Got.
	Given []string

	Lists  []List
	Waived []Waived

	// Seed varies the either-or choices that are too many to try in all combinations.
	Seed uint64

	// OnlyRounding leaves out the either-or choices and the other readings.
	OnlyRounding bool
}

// A List is an unordered check, and when to put its records in the driver's order.
type List struct {
	Check *scene.Check
	Order compare.List
	Pins  []Pin

	// For a list that has overflowed, Chosen holds the reference's records that correspond to
	// Order. IsTrusted is set if there is no telling, and they are the driver's own.
	Chosen    *compare.List
	IsTrusted bool
}

// A Pin is a moment at which the leading records of a list are as they will be at the end.
type Pin struct {
	Next    int    // the step that follows
	Holder  string // the buffer that has the records then
	Records int
}

// A Waived finding leaves open the content of a resource, or else all that some steps write.
type Waived struct {
	Step     int // where it was found
	Resource string
	Steps    []int
}

// A Ruling sorts the cells in question of one resource.
type Ruling struct {
	// Explained counts, by rule, the cells that are within what the rules allow, and close to a legal result.
	Explained map[scene.RuleID]int

	// Wrong are the cells that a bound on every legal result excludes, ascending.
	// Allowed describes that bound for the first few.
	Wrong   []int
	Allowed []string

	// Unjudged cells are visibly off, and no bound excludes them.
	Unjudged []Group

	// Flipped cells are explained, by a shader's borderline decision going the other way.
	Flipped []Group
}

// A Group is the cells that have one cause.
type Group struct {
	Cause
	Cells    []int   // ascending
	Farthest int     // the cell that is most off
	Distance float64 // by how much
}

// A Cause says where and why legal results are far apart.
type Cause struct {
	scene.Position
	Excerpt   string
	Step      int
	Rule      scene.RuleID
	Why, Mend string

	IsWaived    bool // a waived finding is why
	IsUndefined bool // an undefined value is
}

// A Fragility is a borderline decision that changes an area of a picture.
type Fragility struct {
	Cause
	Resource string
	Cell     int
}

// A Pool is a counter that hands out slots, and has gone past the limit that a shader tests them against.
type Pool struct {
	scene.Position // of the test
	Step           int
	Counter        string
	Asked, Room    int
}

// What is said of a list that has overflowed, where its records cannot be judged.
const (
	OverflowWhy  = "the list is full, and there is no telling which records were meant for it"
	OverflowMend = "test with a list that has room for all of them"
)
