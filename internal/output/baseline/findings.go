package baseline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// fingerprints is the sorted list of findings that an `undefined` entry covers. A mistake that is made twice
// is listed twice. Nil covers all findings.
type fingerprints []string

// fingerprintsOf returns nil for another verdict, and for results that were
// written before findings had fingerprints.
func fingerprintsOf(c *results.Case) (all fingerprints) {
	for _, f := range c.Findings {
		if c.Verdict != judge.Undefined || f.Fingerprint == "" {
			return nil
		}
		all = append(all, f.Fingerprint)
	}
	slices.Sort(all)
	return all
}

var fingerprintPattern = regexp.MustCompile(`^([A-Za-z]+-\d+)?:([0-9a-fA-F]{8})$`)

func parseFingerprints(list string) (all fingerprints, err error) {
	for item := range strings.SplitSeq(list, ",") {
		match := fingerprintPattern.FindStringSubmatch(strings.TrimSpace(item))
		if match == nil {
			return nil, fmt.Errorf("`%.60s` is not the fingerprint of a finding, such as MEM-7:0a1b2c3d; --update-baseline writes them", item)
		}
		all = append(all, strings.ToUpper(match[1])+":"+strings.ToLower(match[2]))
	}
	slices.Sort(all)
	return all, nil
}

// unlisted names each finding of a case that is not in the list, by its rule and place.
func (listed fingerprints) unlisted(c *results.Case) (names []string) {
	if listed == nil {
		return nil
	}
	left := slices.Clone(listed)
	for _, f := range c.Findings {
		i := slices.Index(left, f.Fingerprint)
		switch {
		case i >= 0:
			left = slices.Delete(left, i, i+1)
		case f.File == "":
			names = append(names, string(f.Rule))
		default:
			names = append(names, fmt.Sprintf("%s at %s", f.Rule, f.Scene().Position))
		}
	}
	return names
}
