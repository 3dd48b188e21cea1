package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/render"
	"hzsh/runtime/summary"
	"hzsh/runtime/workspace"
	"hzsh/worldgen/biome"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/world"
)

type decorateCmd struct {
	Steps []string `name:"step" placeholder:"STEP" help:"Run only these steps, by name or number."`
	Only  []string `placeholder:"ID" help:"Run only these placed features. They keep their seeds."`
	whyFlag
	worldFlags
	chunkFlag
	chunksFlag
	jobsFlag
	pictureFlags
	formatFlag
	outFlag
	serveFlags
	jsonOutput[summary.Decoration]
}

const (
	usualDecoration = 16
	// maxDecoration bounds memory: the world keeps every decorated chunk.
	maxDecoration = 1 << 14
	// maxDrawn bounds the chunks that are drawn unasked, which takes a record of every write.
	maxDrawn = 256
)

func (c *decorateCmd) Run(a *app) error {
	write, badOut := c.writer(a)
	steps, badStep := parseSteps(c.Steps)
	asked, badWhy := c.positions()
	picture, badPicture := c.picture()
	if err := cmp.Or(badOut, badWhy, badStep, badPicture); err != nil {
		return err
	}
	setting, area, err := c.suit(a)
	if err != nil {
		return err
	}
	if err := a.checkOutput(c.Out); err != nil {
		return err
	}
	a.remark(setting.AssumedWorld())
	chunks := slices.DeleteFunc(slices.Collect(area.All()), func(chunk geom.ChunkPos) bool { return !setting.World.Ready(chunk) })
	if len(chunks) == 0 {
		return workspace.ErrNoneReady
	}
	drawn := !c.wantsJSON() && len(asked) == 0 && !c.drawsNothing() && (len(chunks) <= maxDrawn || picture != render.Options{})
	recorded := c.needsRecord() || c.Serve || drawn || len(asked) > 0
	tally := new(summary.Tally)
	pace, finish := c.pace(a, "chunks")
	run, err := setting.World.Decorate(a.ctx, chunks, workspace.DecorateOptions{
		RunOptions: workspace.RunOptions{Unrecorded: !recorded, Settle: true, Observers: []world.Observer{tally}},
		Steps:      steps, Only: c.Only, Traced: c.wantsTrace(), Pace: pace,
	})
	finish()
	if err != nil {
		return err
	}
	result := summary.OfDecoration(setting, area, run, tally)
	if result.Why, err = histories(setting.World, asked); err != nil {
		return err
	}
	o := outcome{setting, run, func(w io.Writer) error { return c.writeJSON(w, result) }, drawingOf(run, setting, picture)}
	if !c.wantsJSON() {
		fmt.Fprint(a.stdout, result.Render(a.screen()))
	} else if err := o.json(a.stdout); err != nil {
		return err
	}
	if drawn {
		if err := c.draw(a, o.drawing, c.Out); err != nil {
			return err
		}
	}
	return o.conclude(write)
}

func (c *decorateCmd) suit(a *app) (setting *workspace.Setting, area workspace.Area, err error) {
	options, spec, err := c.world(a)
	chunk, badChunk := c.chunk()
	if err := cmp.Or(err, badChunk); err != nil {
		return nil, area, err
	}
	if ws := workspace.New(options); len(c.Only) > 0 {
		setting, err = ws.SuitListed(spec, chunk, c.Only[0])
	} else {
		setting, err = ws.SuitDecoration(spec, chunk)
	}
	if err != nil {
		return nil, area, err
	}
	area, err = c.boundedArea(setting.Chunk, usualDecoration)
	return setting, area, err
}

// boundedArea is area for a command that keeps every chunk.
func (f chunksFlag) boundedArea(centre geom.ChunkPos, fallback int32) (workspace.Area, error) {
	area, err := f.area(centre, fallback)
	if area.Count > maxDecoration {
		err = fmt.Errorf("--chunks: got %d chunks, want at most %d; 'hzsh stats' takes far more", area.Count, maxDecoration)
	}
	return area, err
}

func parseSteps(names []string) (steps []int, err error) {
	for _, name := range names {
		step := slices.Index(biome.Steps[:], strings.ToLower(name))
		if number, err := strconv.ParseUint(name, 10, 16); err == nil {
			step = int(number)
		}
		if step < 0 {
			return nil, fmt.Errorf("--step: got %q, want a number or one of %s", name, strings.Join(biome.Steps[:], ", "))
		}
		steps = append(steps, step)
	}
	return steps, nil
}
