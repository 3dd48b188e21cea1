package startest

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"hzsh/runtime/console"
)

// Report gathers results.
type Report struct {
	Passed  int      `json:"passed"`
	Failed  int      `json:"failed"`
	Skipped int      `json:"skipped"`
	Tests   []Result `json:"tests"`
}

// Add counts a result.
func (r *Report) Add(result Result) {
	r.Tests = append(r.Tests, result)
	switch result.Status {
	case Passed:
		r.Passed++
	case Failed:
		r.Failed++
	case Skipped:
		r.Skipped++
	}
}

// Summary returns the line that ends a run.
func (r *Report) Summary(screen console.Screen) string {
	color := console.Green
	if r.Failed > 0 {
		color = console.Red
	}
	return screen.Paint(fmt.Sprintf("%d passed, %d failed, %d skipped", r.Passed, r.Failed, r.Skipped), console.Bold, color) + "\n"
}

// Render returns a line that names the test, then its output and its failure.
// It holds no times, so the same results give the same text.
func (r Result) Render(screen console.Screen) string {
	name := console.Safe(r.File + ": " + r.label())
	var head string
	switch r.Status {
	case Passed:
		head = screen.Paint("ok  ", console.Green) + " " + name
	case Failed:
		head = screen.Paint("FAIL", console.Bold, console.Red) + " " + name
	case Skipped:
		head = screen.Paint("SKIP", console.Yellow) + " " + name + ": " + console.Safe(r.Message)
	}
	var text strings.Builder
	text.WriteString(head + "\n")
	for line := range strings.Lines(console.SafeLines(r.Output) + r.traceback(screen)) {
		text.WriteString("     " + line)
	}
	return text.String()
}

func (r Result) label() string { return cmp.Or(r.Name, "(top level)") }

func (r Result) traceback(screen console.Screen) string {
	if r.failure == nil {
		return ""
	}
	return r.failure.Render(screen)
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string     `xml:"classname,attr"`
	Name    string     `xml:"name,attr"`
	Time    string     `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// WriteJUnit writes the report as JUnit XML, with a suite for each file.
func (r *Report) WriteJUnit(w io.Writer) error {
	all := junitSuites{junitCounts: junitCounts{len(r.Tests), r.Failed, r.Skipped}}
	var suite *junitSuite
	for _, result := range r.Tests {
		if suite == nil || suite.Name != result.File {
			suite = &junitSuite{Name: result.File}
			all.Suites = append(all.Suites, suite)
		}
		suite.add(result)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func (s *junitSuite) add(r Result) {
	c := junitCase{Class: r.File, Name: r.label(), Time: fmt.Sprintf("%.3f", r.elapsed.Seconds()), Output: console.SafeLines(r.Output)}
	note := &junitNote{console.SafeLines(r.Message), r.traceback(console.Screen{})}
	switch r.Status {
	case Failed:
		c.Failure = note
		s.Failures++
	case Skipped:
		c.Skipped = note
		s.Skipped++
	}
	s.Tests++
	s.Cases = append(s.Cases, c)
}
