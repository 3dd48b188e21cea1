package main

import (
	"fmt"

	"hzsh/runtime/diagram"
	"hzsh/runtime/explain"
	"hzsh/runtime/lookup"
	"hzsh/runtime/outline"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/decorate"
)

type explainCmd struct {
	ID    string `arg:"" help:"A placed feature, or else a feature. With --graph, also a biome or a part of terrain."`
	Graph bool   `help:"First print the definition as a graph, with named references expanded."`
	Out   string `placeholder:"FILE" help:"Write the graph as a diagram instead, for a slide: .svg or .png."`
	featureFlags
	aloneFlag
	chunksFlag
	oneCoreFlag
	formatFlag
	watchFlag
	jsonOutput[explain.Report]
}

var explainPointers = lookup.Pointers{
	Block:    "to see how much of it each feature gives, or why there is none: hzsh stats --block %s",
	BlockTag: "to see how much of them each feature gives, or why there is none: hzsh stats --block '%s'",
	Biome:    "to see what each of the biome's features places: hzsh decorate --biome %s",
}

func (c *explainCmd) request(a *app) (r explain.Request, err error) {
	if r.Where, err = c.where(a); err != nil {
		return r, err
	}
	if r.Chunks, err = c.chunks(); err != nil {
		return r, err
	}
	r.Where.Alone = c.Alone
	r.What, err = c.lookUp(r.Where, c.ID)
	if err != nil && (c.Out != "" || c.printsGraph()) {
		if other, badOther := lookup.OtherDefinition(r.Where.Workspace, c.ID); other != nil || badOther != nil {
			r.What, err = other, badOther
		}
	}
	return r, explainPointers.AddTo(err)
}

func (c *explainCmd) Run(a *app) error {
	if _, err := a.produceOut(c.Out, diagram.Extensions...); err != nil {
		return err
	}
	r, err := c.request(a)
	if err != nil {
		return err
	}
	if decorate.CheckRunnable(r.What) != nil {
		return c.graph(a, r.What) // what is no feature has a graph, but no funnel
	}
	plan, err := r.Plan(a.ctx)
	if err != nil {
		return err
	}
	a.remark(plan.Scenario.Assumed())
	if err := c.graph(a, r.What); err != nil {
		return err
	}
	report, err := plan.Run(a.ctx)
	if err != nil {
		return err
	}
	err = c.print(a, c.formatFlag, report, report.Render)
	if err == nil && report.Error != "" {
		return errReported
	}
	return err
}

// graph prints or writes a definition's graph, if the flags ask for that.
func (c *explainCmd) graph(a *app, def codec.Definition) error {
	if c.Out != "" {
		return diagram.Write(a.produce(c.Out), def)
	}
	if c.printsGraph() {
		fmt.Fprintln(a.stdout, outline.Graph(def, a.screen()))
	}
	return nil
}

func (c *explainCmd) printsGraph() bool { return c.Graph && !c.wantsJSON() }
