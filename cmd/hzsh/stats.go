package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"hzsh/lang/notation"
	"hzsh/runtime/stats"
	"hzsh/runtime/survey"
)

type statsCmd struct {
	IDs       []string `arg:"" optional:"" name:"id" help:"Placed features, or else features (default: all of the biomes')."`
	Blocks    []string `name:"block" placeholder:"ID" help:"Count only these blocks or #tags."`
	Profile   bool     `help:"Rank the features by time, with their attempts and reads."`
	Precision string   `placeholder:"2%" help:"Sample until the interval is within this share of the figure. A number of --chunks is then the most to take."`
	featureFlags
	aloneFlag
	asSavedFlag
	chunksFlag
	jobsFlag
	formatFlag
	Out string `placeholder:"FILE" help:"Also write a file, by its extension: .csv (counts by height), .json or .png (the charts)."`
	watchFlag
	jsonOutput[stats.Report]
}

func (c *statsCmd) request(a *app) (r stats.Request, err error) {
	r = stats.Request{Blocks: c.Blocks, Profile: c.Profile}
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.Where.AsSaved = c.AsSaved
	precision, err := parseFlag("--precision", c.Precision, notation.ParseShare)
	if err != nil {
		return r, err
	}
	if precision != nil {
		r.Precision = *precision
	}
	for _, id := range c.IDs {
		what, err := c.lookUp(r.Where, id)
		if err != nil {
			return r, err
		}
		r.Features = append(r.Features, what)
	}
	return r, nil
}

func (c *statsCmd) Run(a *app) error {
	to := a.produce(c.Out)
	write, err := c.writer()
	if err != nil {
		return err
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	a.remark(plan.Scenario.AssumedWorld())
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "chunks")
	report, stopped := plan.Run(a.ctx, pace)
	clearBar()
	if errors.Is(stopped, survey.ErrNoneReady) {
		return stopped
	}
	if report == nil {
		return failure{stopped}
	}
	if !c.wantsJSON() {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	} else if err := c.writeJSON(a.stdout, *report); err != nil {
		return err
	}
	if c.Out != "" {
		err = to.Write(func(w io.Writer) error { return write(report, w) })
	}
	if err = cmp.Or(err, stopped); err != nil {
		return failure{err}
	}
	return nil
}

func (c *statsCmd) writer() (func(*stats.Report, io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(c.Out)) {
	case ".csv":
		return (*stats.Report).WriteCSV, nil
	case ".png":
		return (*stats.Report).WritePNG, nil
	case ".json":
		return func(r *stats.Report, w io.Writer) error { return c.writeJSON(w, *r) }, nil
	}
	if c.Out != "" {
		return nil, fmt.Errorf("--out: got %q, want a name that ends in .csv, .json or .png", c.Out)
	}
	return nil, nil
}
