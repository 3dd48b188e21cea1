package mod

import (
	"slices"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
)

// This file declares the fields of each type of modifier.

// raw is JSON that is decoded later, or not at all.
type raw struct{ node *jsontree.Node }

func (r *raw) Decode(_ *codec.Decoder, n *jsontree.Node, _ *codec.Field) { r.node = n }
func (r *raw) Encode(*codec.Encoder) *jsontree.Node                      { return r.node }

func (*raw) Shape(*codec.Schema, *codec.Field) codec.Shape {
	return codec.Shape{Text: "id, list or #tag"}
}

// oneOrMore is a list, or one item that stands for a list.
type oneOrMore[T any] struct{ list []T }

func (s *oneOrMore[T]) Decode(d *codec.Decoder, n *jsontree.Node, f *codec.Field) {
	d.Value(&s.list, jsontree.NewArray(listed(n)...), f)
}

func (s *oneOrMore[T]) Encode(e *codec.Encoder) *jsontree.Node { return e.Value(s.list) }

func (*oneOrMore[T]) Shape(s *codec.Schema, f *codec.Field) codec.Shape {
	return codec.ShapeOf[[]T](s, f)
}

type addFeatures struct {
	Biomes   codec.BiomeSet
	Features raw
	Step     biome.NamedStep
}

func (m addFeatures) modifier() Modifier {
	return Modifier{Action: AddFeatures, Biomes: m.Biomes.IDs, Features: m.Features.node, Steps: []int{int(m.Step)}}
}

// removeFromStep is Lithostitched's, which must name one step.
type removeFromStep struct{ addFeatures }

func (m removeFromStep) modifier() Modifier {
	removal := m.addFeatures.modifier()
	removal.Action = RemoveFeatures
	return removal
}

type removeFeatures struct {
	Biomes   codec.BiomeSet
	Features raw
	Steps    *oneOrMore[biome.NamedStep] `default:"null"` // all of them
}

func (m removeFeatures) modifier() Modifier {
	removal := Modifier{Action: RemoveFeatures, Biomes: m.Biomes.IDs, Features: m.Features.node}
	for i := range biome.Steps {
		if m.Steps == nil || slices.Contains(m.Steps.list, biome.NamedStep(i)) {
			removal.Steps = append(removal.Steps, i)
		}
	}
	return removal
}

// A carvingStep is one of the two that there were up to 1.21.1. The second never ran.
type carvingStep uint8

const (
	inAir carvingStep = iota
	inLiquid
)

func (carvingStep) Names() []string { return []string{inAir: "air", inLiquid: "liquid"} }

type addCarvers struct {
	Biomes  codec.BiomeSet
	Carvers raw
	Step    carvingStep `default:"'air'"`
}

func (m addCarvers) modifier() Modifier {
	if m.Step != inAir {
		return Modifier{}
	}
	return Modifier{Action: AddCarvers, Biomes: m.Biomes.IDs, Carvers: m.Carvers.node}
}

type removeCarvers struct {
	Biomes  codec.BiomeSet
	Carvers raw
	Steps   *oneOrMore[carvingStep] `default:"null"`
}

func (m removeCarvers) modifier() Modifier {
	if m.Steps != nil && !slices.Contains(m.Steps.list, inAir) {
		return Modifier{}
	}
	return Modifier{Action: RemoveCarvers, Biomes: m.Biomes.IDs, Carvers: m.Carvers.node}
}

// ofMobs is a modifier of mobs. Only a check reads the mobs themselves.
type ofMobs struct{ Biomes codec.BiomeSet }

func (ofMobs) modifier() Modifier { return Modifier{} }

type addSpawns struct {
	ofMobs
	Spawners raw
}

type removeSpawns struct {
	ofMobs
	EntityTypes raw
}

type addSpawnCosts struct {
	removeSpawns
	SpawnCost struct{ EnergyBudget, Charge float64 }
}

// A Climate is the part of a biome that Lithostitched can replace.
type Climate struct {
	Temperature, Downfall float32
	HasPrecipitation      bool
	TemperatureModifier   biome.TemperatureModifier `default:"'none'"`
}

type replaceClimate struct {
	Biomes  codec.BiomeSet
	Climate Climate
}

func (m replaceClimate) modifier() Modifier {
	return Modifier{Action: ReplaceClimate, Biomes: m.Biomes.IDs, Climate: m.Climate}
}

// A stacking says when a stacked feature runs.
type stacking uint8

const (
	cancelOnFailure stacking = iota
	cancelOnSuccess
	neverCancel
)

func (stacking) Names() []string {
	return []string{"cancel_on_failure", "cancel_on_success", "never_cancel"}
}

type stackFeature struct {
	BaseFeatures   raw
	StackedFeature raw
	PlacementType  stacking `default:"'cancel_on_failure'"`
}

func (m stackFeature) modifier() Modifier {
	if m.PlacementType == cancelOnSuccess {
		return Modifier{Action: NeedsCode} // none of the game's types runs one feature when another fails
	}
	return Modifier{
		Action: StackFeature, Features: m.BaseFeatures.node, Stacked: m.StackedFeature.node,
		Always: m.PlacementType == neverCancel,
	}
}

type redirectFeature struct{ PlacedFeature, RedirectTo raw }

func (m redirectFeature) modifier() Modifier {
	return Modifier{Action: RedirectFeature, Features: m.PlacedFeature.node, Stacked: m.RedirectTo.node}
}
