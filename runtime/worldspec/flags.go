package worldspec

import (
	"cmp"
	"fmt"
	"strings"

	"hzsh/runtime/request"
	"hzsh/worldgen/generator"
	"hzsh/worldgen/resource"
)

// AddTo adds the flags that give the spec to a command.
func (s Spec) AddTo(c *request.Command) {
	if !s.Layout.IsZero() || s.GenMinY != nil || s.GenHeight != nil || s.isPartial() {
		c.Impossible()
	}
	if g := s.Generated; g != nil && (g.Definition != nil || g.Until != generator.Carvers) {
		c.Impossible()
	}
	c.Text("world", s.TerrainText())
	c.Text("dimension", resource.Short(s.Dimension))
	c.Text("biome", resource.Short(s.Biome))
	c.Number("min-y", s.MinY)
	c.Number("height", s.Height)
	c.Number("sea-level", s.SeaLevel)
	c.Number("light", s.Light)
	if s.HasSeed {
		c.Text("seed", fmt.Sprint(s.Seed))
	}
}

// TerrainText returns the terrain as --world names it, or "" if the spec leaves it open.
func (s Spec) TerrainText() string {
	if s.Generated != nil {
		return s.Generated.String()
	}
	if s.Layers == nil {
		return cmp.Or(s.Preset, s.Path)
	}
	if len(s.Layers) == 0 {
		return "1*air"
	}
	var layers []string
	for _, layer := range s.Layers {
		text := resource.Short(layer.State.String())
		if layer.State == layer.State.Block().Default() {
			text = resource.Short(layer.State.Block().Name())
		}
		if layer.Height != 1 || len(s.Layers) == 1 { // a lone word could be a preset's name
			text = fmt.Sprint(layer.Height, "*", text)
		}
		layers = append(layers, text)
	}
	return strings.Join(layers, ",")
}
