package main

import (
	"errors"

	"hzsh/runtime/replay"
	"hzsh/runtime/worldfile"
)

type verifyCmd struct {
	Save      string  `arg:"" help:"The save's folder. It is only read."`
	Dimension string  `placeholder:"ID" help:"The dimension (default: the overworld)."`
	Seed      *string `placeholder:"SEED" help:"The world's seed, for region files on their own (default: the save's)."`
	Chunks    string  `placeholder:"N|AREA" help:"A sample of that many chunks (default: 100), or all of an area such as -4..3,-4..3."`
	Touched   bool    `help:"Also compare the chunks that structures, players or an older version have touched."`
	dataFlags
	jobsFlag
	formatFlag
	jsonOutput[replay.Report]
}

func (c *verifyCmd) request(a *app) (replay.Request, error) {
	flags := worldFlags{dataFlags: c.dataFlags, Seed: c.Seed, Dimension: c.Dimension}
	where, err := flags.where(a)
	if err != nil {
		return replay.Request{}, err
	}
	r := replay.Request{Workspace: worldfile.WithPacksOf(where.Workspace, c.Save), Spec: where.Spec, Touched: c.Touched}
	r.Spec.Path = c.Save
	r.Chunks, err = chunksFlag{c.Chunks}.chunks()
	return r, err
}

func (c *verifyCmd) Run(a *app) error {
	r, err := c.request(a)
	if err != nil {
		return err
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	pace, clearBar := c.pace(a, "chunks")
	report, stopped := plan.Run(a.ctx, pace)
	clearBar()
	if err := c.print(a, c.formatFlag, *report, report.Render); err != nil {
		return err
	}
	if stopped != nil {
		return failure{stopped}
	}
	if report.Chunks == 0 {
		return failure{errors.New("found no chunk to compare")}
	}
	return nil
}
