package report

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// builtInID matches the id of a case of the suite, whose first part names a feature. A file's has an extension.
var builtInID = regexp.MustCompile(`^([a-z]+)/[a-z0-9-]+(/[^/]*=[^/]*)?$`)

// A feature is a group of the suite, with the counts of its results.
type feature struct {
	name                   string
	passed, failed, causes int
	skipped                map[string]int // cases that the driver could not be given, by reason
}

// featuresOf returns nothing unless a driver has run cases of the suite, and no others.
func featuresOf(run *results.Run) (features []*feature) {
	featureOf := make([]*feature, len(run.Cases))
	for i := range run.Cases {
		c := &run.Cases[i]
		id := builtInID.FindStringSubmatch(c.ID)
		if id == nil || run.DriverFor(c) == nil {
			return nil
		}
		index := slices.IndexFunc(features, func(f *feature) bool { return f.name == id[1] })
		if index < 0 {
			index = len(features)
			features = append(features, &feature{name: id[1], skipped: map[string]int{}})
		}
		featureOf[i] = features[index]
		switch c.Verdict {
		case judge.Pass:
			featureOf[i].passed++
		case judge.ReferenceOnly:
			featureOf[i].skipped[c.Reason]++
		default:
			featureOf[i].failed++
		}
	}
	for _, cause := range run.Causes() {
		affected := map[*feature]bool{}
		for _, index := range cause.Cases {
			affected[featureOf[index]] = true
		}
		for f := range affected {
			f.causes++
		}
	}
	return features
}

// features prints the table that ends a run of the suite.
func (t printer) features(features []*feature) {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "feature\toffered\tpassed\tfailed\tcauses\treference-only")
	for _, f := range features {
		offered, skipped := "yes", "0"
		if len(f.skipped) > 0 {
			offered, skipped = "partly", f.whySkipped()
		}
		if f.passed+f.failed == 0 {
			offered = "no"
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%s\n", f.name, offered, f.passed, f.failed, f.causes, skipped)
	}
	_ = w.Flush() // writing to a strings.Builder cannot fail
	t.printf("%s", &table)
	if !t.verbose {
		fmt.Fprintln(t.w, "--verbose gives every reason and names the cases.")
	}
}

// whySkipped counts the cases that the driver was not given, and gives the most common reason.
func (f *feature) whySkipped() string {
	total := 0
	for _, cases := range f.skipped {
		total += cases
	}
	reason := slices.MaxFunc(slices.Sorted(maps.Keys(f.skipped)), func(a, b string) int { return cmp.Compare(f.skipped[a], f.skipped[b]) })
	if len(f.skipped) == 1 {
		return fmt.Sprintf("%d: %s", total, reason)
	}
	return fmt.Sprintf("%d; for %d, %s", total, f.skipped[reason], reason)
}
