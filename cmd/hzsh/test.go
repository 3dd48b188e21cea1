package main

import (
	"errors"
	"fmt"
	"regexp"

	"hzsh/lang/startest"
	"hzsh/runtime/output"
)

type testCmd struct {
	Paths   []string `arg:"" optional:"" name:"path" default:"." sep:"none" help:"Test files, or folders to search."`
	Filter  string   `name:"run" placeholder:"REGEXP" help:"Run only the tests whose names match."`
	Junit   string   `placeholder:"FILE" help:"Also write the results as JUnit XML."`
	Verbose bool     `short:"v" help:"List the tests that pass too, with what they printed."`
	formatFlag
	sessionFlags
	jsonOutput[startest.Report]
}

func (c *testCmd) Run(a *app) error {
	junit := a.produce(c.Junit)
	var options startest.Options
	var err error
	if options.Config, err = c.config(a); err != nil {
		return err
	}
	if options.Filter, err = regexp.Compile(c.Filter); err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	scripts, err := startest.Find(c.Paths...)
	if err != nil {
		return err
	}
	for _, script := range scripts {
		a.dependOn(script.Name)
	}
	if err := a.checkOutput(c.Junit); err != nil {
		return err
	}
	report := startest.Report{Tests: []startest.Result{}}
	for result := range startest.Run(a.ctx, scripts, options) {
		report.Add(result)
		if !c.wantsJSON() && (c.Verbose || result.Status != startest.Passed) {
			fmt.Fprint(a.stdout, result.Render(a.screen()))
		}
	}
	return c.conclude(a, report, junit)
}

func (c *testCmd) conclude(a *app, report startest.Report, junit output.Target) error {
	if c.wantsJSON() {
		if err := c.writeJSON(a.stdout, report); err != nil {
			return err
		}
	} else if len(report.Tests) > 0 {
		fmt.Fprint(a.stdout, report.Summary(a.screen()))
	}
	// An interrupted run must not leave a file that looks like a pass.
	if c.Junit != "" && a.ctx.Err() == nil {
		if err := junit.Write(report.WriteJUnit); err != nil {
			return err
		}
	}
	switch {
	case len(report.Tests) == 0 && c.Filter != "":
		return failure{fmt.Errorf("no tests match --run %s", c.Filter)}
	case len(report.Tests) == 0:
		return failure{errors.New("no tests found: want functions named test_* in files named *_test.star")}
	case report.Failed > 0:
		return errReported
	}
	return nil
}
