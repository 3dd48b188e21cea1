// Package story reports how the terrain came to have a block, as JSON and in words.
//
//	s, err := terrain.Story(ctx, pos) // of a *generator.Terrain
//	steps := story.Steps(s)
//	for _, step := range steps {
//		root.Branches = append(root.Branches, step.Branch(screen))
//	}
//
// The steps are the first entries of a block's history, oldest first, and those of
// features follow them. The last step's After is s.State, which is the block that
// features find. The biome is s.Biome, and is in no step.
//
// The fill gives exactly one step, unless the terrain stops at its biomes. A later stage
// gives none if it never looked at the block: materials pass over air and fluids, and most
// blocks are in no carver's way. It may give several, as when a pillar is built and the
// rule then colours it. A step may leave the block as it was, and then says why.
package story

import (
	"math"
	"strconv"

	"hzsh/runtime/trace"
	"hzsh/worldgen/block"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/material"
)

// A Step is one thing that a stage of terrain decided about a block. Ids and states are in full.
type Step struct {
	Stage  string `json:"stage"` // fill, materials or carvers
	Cause  Cause  `json:"cause"`
	Before string `json:"before,omitzero"` // "" for the fill
	After  string `json:"after"`

	// Of the fill.
	Layer   *Layer   `json:"layer,omitzero"`
	Density *Density `json:"density,omitzero"`

	// What decided a space that the density or a carver left open. One is set at most.
	Sea     *Fluid    `json:"sea,omitzero"`
	Aquifer *Aquifer  `json:"aquifer,omitzero"`
	Between []Aquifer `json:"between,omitzero"` // the two that a wall parts

	// Rules lead from the dimension's material rule down to the one that gave the
	// block. Sequences that have no id are left out.
	Rules    []Rule            `json:"rules,omitzero"`
	VeinPart material.VeinPart `json:"vein_part,omitzero"`

	// Carvers are the paths through the block, or for Bared through the one above it.
	Carvers    []Carver `json:"carvers,omitzero"`
	UnderFluid bool     `json:"under_fluid,omitzero"` // of Bared
}

// A Cause says which kind of step a Step is.
type Cause string

// The causes, by stage.
const (
	Outside   Cause = "outside"    // the generator makes nothing at that height
	FlatLayer Cause = "layer"      // of a superflat world
	Solid     Cause = "density"    // the density is above 0
	InSea     Cause = "sea"        // its fluid, or the air over it
	InAquifer Cause = "aquifer"    // likewise
	Wall      Cause = "wall"       // between aquifers; also of carvers, which it stops
	ByRule    Cause = "rule"       // see Step.Rules
	NoRule    Cause = "no_rule"    // the rule was asked, and gave nothing
	Pillar    Cause = "pillar"     // of eroded badlands
	Iceberg   Cause = "iceberg"    // of a frozen ocean
	Carved    Cause = "carved"     // see Step.Carvers
	Bared     Cause = "bared"      // uncovered dirt, about which the rule was asked again
	Resisted  Cause = "uncarvable" // by its tag
)

// A Layer is one of a superflat world's.
type Layer struct {
	Index int    `json:"index"` // from 0 at the bottom
	Block string `json:"block"`
	Late  bool   `json:"late,omitzero"` // it is placed after the features
}

// A Density is a value of final_density.
type Density float32

// MarshalJSON writes a value that is not finite as a string, since JSON has no such numbers.
func (d Density) MarshalJSON() ([]byte, error) {
	text := strconv.FormatFloat(float64(d), 'g', -1, 32)
	if math.IsNaN(float64(d)) || math.IsInf(float64(d), 0) {
		text = strconv.Quote(text)
	}
	return []byte(text), nil
}

// A Fluid is what fills a sea or an aquifer.
type Fluid struct {
	State string `json:"fluid"`
	Level int32  `json:"level"` // the first y above it
}

// An Aquifer is a region of the caves that has a fluid level of its own.
type Aquifer struct {
	Centre trace.Point `json:"centre"`
	*Fluid             // nil if it is dry
}

// A Rule is one material rule on the way to a block.
type Rule struct {
	Type   string     `json:"type"`
	ID     string     `json:"id,omitzero"`
	Source string     `json:"source,omitzero"` // file:line:column
	Held   *Condition `json:"held,omitzero"`   // of the type condition
}

// A Condition is a material condition that held.
type Condition struct {
	Type  string `json:"type"`
	ID    string `json:"id,omitzero"`
	Words string `json:"words"`
}

// A Carver is the start of a carver's path.
type Carver struct {
	Type   string       `json:"type"`
	ID     string       `json:"id,omitzero"`
	Shape  carver.Shape `json:"shape"`
	Chunk  [2]int32     `json:"chunk"`
	Origin trace.Point  `json:"origin"`
}

// Steps returns the steps of a story, oldest first.
func Steps(s generator.Story) []Step {
	var steps []Step
	add := func(stage generator.Stage, step Step, after block.State) {
		step.Stage = stage.String()
		step.After = after.String()
		if len(steps) > 0 {
			step.Before = steps[len(steps)-1].After
		}
		steps = append(steps, step)
	}
	if s.Fill != nil {
		add(generator.Fill, fillStep(s.Fill), s.Fill.After)
	}
	if s.Materials != nil {
		for _, event := range s.Materials.Events {
			add(generator.Materials, materialStep(event), event.After)
		}
	}
	if s.Carvers != nil && s.Carvers.Bared != nil {
		add(generator.Carvers, baredStep(s.Carvers.Bared), s.Carvers.Bared.After)
	}
	if s.Carvers != nil && s.Carvers.Outcome != generator.Missed {
		add(generator.Carvers, carverStep(s.Carvers), s.Carvers.After)
	}
	return steps
}

func fillStep(fill *generator.FillStory) Step {
	if fill.Outside {
		return Step{Cause: Outside}
	}
	if layer := fill.Layer; layer != nil {
		return Step{Cause: FlatLayer, Layer: &Layer{layer.Index, layer.Block.Name(), layer.Late}}
	}
	step := Step{Cause: Solid}
	if fill.Flooding != nil {
		step = floodingStep(fill.Flooding)
	}
	step.Density = new(Density(fill.Density))
	return step
}

func floodingStep(f *generator.Flooding) Step {
	switch {
	case f.Sea != nil:
		return Step{Cause: InSea, Sea: fluidOf(*f.Sea)}
	case f.Aquifer != nil:
		return Step{Cause: InAquifer, Aquifer: new(aquiferOf(*f.Aquifer))}
	}
	return Step{Cause: Wall, Between: []Aquifer{aquiferOf(f.Wall[0]), aquiferOf(f.Wall[1])}}
}

func fluidOf(f generator.FluidLevel) *Fluid { return &Fluid{f.Fluid.String(), f.Level} }

func aquiferOf(a generator.Aquifer) Aquifer {
	aquifer := Aquifer{Centre: trace.PointOf(a.Centre)}
	if !a.Dry {
		aquifer.Fluid = fluidOf(a.FluidLevel)
	}
	return aquifer
}

func materialStep(event material.Event) Step {
	switch event.Cause {
	case material.NoRule:
		return Step{Cause: NoRule}
	case material.Pillar:
		return Step{Cause: Pillar}
	case material.Iceberg:
		return Step{Cause: Iceberg}
	}
	step := Step{Cause: ByRule, VeinPart: event.Part}
	for i, link := range event.Path {
		meta := link.Rule.Meta()
		rule := Rule{Type: meta.Type().Name, ID: meta.ID(), Source: meta.Source().String()}
		if held := link.Held; held != nil {
			rule.Held = &Condition{Type: held.Meta().Type().Name, ID: held.Meta().ID(), Words: held.Words(true)}
		}
		if rule.ID != "" || rule.Held != nil || i == len(event.Path)-1 {
			step.Rules = append(step.Rules, rule)
		}
	}
	return step
}

func baredStep(bared *generator.Bared) Step {
	step := materialStep(bared.Event)
	step.Cause = Bared
	step.UnderFluid = bared.UnderFluid
	step.Carvers = carversOf(bared.Starts)
	return step
}

func carverStep(story *generator.CarverStory) Step {
	step := Step{Cause: Resisted}
	if story.Flooding != nil {
		step = floodingStep(story.Flooding)
	}
	if story.Outcome == generator.Carved {
		step.Cause = Carved
	}
	step.Carvers = carversOf(story.Starts)
	return step
}

func carversOf(starts []carver.Start) (carvers []Carver) {
	for _, start := range starts {
		meta, chunk := start.Carver.Meta(), start.Origin.Chunk()
		carvers = append(carvers, Carver{
			Type:   meta.Type().Name,
			ID:     meta.ID(),
			Shape:  start.Shape,
			Chunk:  [2]int32{chunk.X, chunk.Z},
			Origin: trace.PointOf(start.Origin),
		})
	}
	return carvers
}
