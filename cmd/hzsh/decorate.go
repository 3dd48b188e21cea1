package main

import (
	"cmp"
	"fmt"
	"io"

	"hzsh/runtime/decoration"
	"hzsh/runtime/render"
	"hzsh/runtime/summary"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldfile"
	"hzsh/worldgen/biome"
)

type decorateCmd struct {
	Steps []string `name:"step" placeholder:"STEP" help:"Run only these steps, by name or number."`
	Only  []string `placeholder:"ID" help:"Run only these placed features. They keep their seeds."`
	whyFlag
	chunkFlags
	chunksFlag
	jobsFlag
	pictureFlags
	formatFlag
	outFlag
	serveFlags
	jsonOutput[summary.Decoration]
}

// maxDrawn bounds the chunks that are drawn unasked, beyond which text shows too little.
const maxDrawn = 256

func (c *decorateCmd) request(a *app) (decoration.Request, error) {
	r := decoration.Request{Only: c.Only, Settle: true}
	for _, name := range c.Steps {
		step, err := biome.ParseStep(name)
		if err != nil {
			return r, fmt.Errorf("--step: %w", err)
		}
		r.Steps = append(r.Steps, step)
	}
	var badWorld, badChunks error
	r.Where, badWorld = c.where(a)
	r.Chunks, badChunks = c.chunks()
	return r, cmp.Or(badWorld, badChunks)
}

func (c *decorateCmd) Run(a *app) error {
	write, badOut := c.writer(a)
	asked, badWhy := c.positions()
	picture, badPicture := c.picture()
	r, badRequest := c.request(a)
	if err := cmp.Or(badOut, badWhy, badPicture, badRequest); err != nil {
		return err
	}
	// Left to itself, a decoration of generated terrain goes where there is something to see.
	mayMove := r.Where.Chunk == nil && (!r.Where.Spec.HasTerrain() || r.Where.Spec.Generated != nil)
	if len(asked) > 0 && mayMove {
		r.Where.Chunk = new(asked[0].Chunk())
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	a.remark(plan.Scenario.AssumedWorld())

	worthDrawing := len(plan.Chunks) <= maxDrawn || picture != render.Options{}
	picture.Jobs = int(c.Jobs)
	drawn := worthDrawing && !c.wantsJSON() && len(asked) == 0 && !c.drawsNothing()
	pace, clearBar := c.pace(a, "chunks")
	result, err := plan.Run(a.ctx, decoration.RunOptions{Record: c.record(drawn), Count: true, Pace: pace})
	clearBar()
	if err != nil {
		return err
	}
	report, err := result.Report(a.ctx)
	if err != nil {
		return err
	}
	if report.Why, err = histories(a.ctx, plan.Scenario.World, asked); err != nil {
		return err
	}
	o := outcome{
		world:   plan.Scenario.World,
		run:     result.Run,
		json:    func(w io.Writer) error { return c.writeJSON(w, report) },
		drawing: drawingOf(result.Run, result.World, picture),
	}
	if c.wantsJSON() {
		err = o.json(a.stdout)
	} else {
		fmt.Fprint(a.stdout, report.Render(a.screen()))
	}
	if drawn {
		err = c.draw(a, o.drawing, c.Out)
	}
	if err != nil {
		return err
	}
	return o.conclude(write)
}

// record returns the least that the run must keep for what the flags ask.
func (c *decorateCmd) record(drawn bool) workspace.Record {
	switch {
	case c.wantsTrace():
		return workspace.RecordEvents
	case worldfile.IsTemplate(c.Out) || len(c.Why) > 0: // a journal takes far more memory than the world that it leaves
		return workspace.RecordWrites
	case drawn || render.IsPicture(c.Out) || c.Serve:
		return workspace.RecordWorlds
	}
	return workspace.RecordNothing
}
