package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/pattern"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
)

// JUnitName is the name of the JUnit file within a results folder.
const JUnitName = "junit.xml"

// These types have only what the schema of Jenkins's xUnit plugin allows. It refuses a whole
// file for one more attribute, such as the file and line of a test.

type junitTotals struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Skipped    int             `xml:"skipped,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	Time      seconds       `xml:"time,attr"`
	Failure   *junitOutcome `xml:"failure"`
	Error     *junitOutcome `xml:"error"`
	Skipped   *junitOutcome `xml:"skipped"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// seconds are written without an exponent, which many readers refuse.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

// JUnit writes a run as JUnit XML. A test fails there exactly if its case fails
// the run; a known result counts as skipped. Warnings are in its output.
func JUnit(w io.Writer, run *results.Run) error {
	suite := junitSuite{Properties: []junitProperty{{"driver", run.Driver.String()}}}
	suite.Name = "glcheck"
	for i := range run.Cases {
		suite.add(junitCaseOf(&run.Cases[i]))
	}
	if run.NotRun > 0 {
		suite.add(junitCase{Name: "the whole run", Classname: "glcheck", Error: &junitOutcome{Message: count(run.NotRun, "case") + " did not run"}})
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	fmt.Fprint(w, xml.Header)
	defer fmt.Fprintln(w)
	return encoder.Encode(junitSuites{junitTotals: suite.junitTotals, Suite: suite})
}

func (s *junitSuite) add(c junitCase) {
	s.Cases, s.Tests, s.Time = append(s.Cases, c), s.Tests+1, s.Time+c.Time
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func junitCaseOf(c *results.Case) junitCase {
	test := junitCase{
		Name: c.ID, Classname: path.Dir(pattern.Normal(c.ID)),
		Time: seconds(c.Milliseconds.Reference+c.Milliseconds.Driver) / 1000,
	}
	if test.Classname == "." {
		test.Classname = "glcheck"
	}
	var details strings.Builder
	Case(&details, c)
	outcome := &junitOutcome{c.Reason, label(c), details.String()}
	switch {
	case c.ExitCode() != 0 && !c.NewlyWrong(): // under --strict
		test.Failure = &junitOutcome{c.Warnings[0].Message, WarningLabel, outcome.Text}
	case c.Standing.Known:
		test.Skipped = &junitOutcome{Message: "known " + label(c) + ": " + cmp.Or(c.Standing.Reason, c.Reason), Text: outcome.Text}
	case c.ExitCode() == 1:
		test.Failure = outcome
	case c.Wrong():
		test.Error = outcome
	case c.Verdict == judge.ReferenceOnly || c.Flaky() || len(c.Warnings) > 0 || len(c.Waived) > 0:
		test.Output = outcome.Text
	}
	return test
}
