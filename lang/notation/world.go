package notation

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"hzsh/runtime/synthetic"
	"hzsh/runtime/worldfile"
	"hzsh/runtime/worldspec"
)

// SetLayers gives spec the terrain of the game's superflat notation, and the
// biome that may follow it, unless spec has one.
func SetLayers(spec *worldspec.Spec, text string) error {
	flat, err := ParseFlat(text)
	if err != nil {
		return err
	}
	if spec.Biome == "" {
		spec.Biome = flat.Biome
	}
	spec.Layers = []synthetic.Layer{}
	for _, layer := range flat.Layers {
		state, err := layer.State.Resolve()
		if err != nil {
			return err
		}
		spec.Layers = append(spec.Layers, synthetic.Layer{Height: layer.Height, State: state})
	}
	return nil
}

// SetTerrain gives spec the terrain that text names. That is read as "generated"
// or a preset's name, else as a path, else as layers. Empty text leaves the terrain open.
func SetTerrain(spec *worldspec.Spec, host fs.StatFS, text string) error {
	if text == "" {
		return nil
	}
	if spec.Generated = worldspec.ParseGenerated(text); spec.Generated != nil {
		return nil
	}
	_, notPreset := synthetic.Lookup(text)
	if notPreset == nil {
		spec.Preset = text
		return nil
	}
	_, notFile := host.Stat(text)
	if notFile == nil {
		spec.Path = text
		return nil
	}
	hasFolder := strings.ContainsAny(text, `/\`) && !strings.Contains(text, ";")
	if hasFolder || worldfile.IsWorld(text) || worldfile.IsTemplate(text) {
		return fmt.Errorf("%s: %w", text, errors.Unwrap(notFile))
	}
	err := SetLayers(spec, text)
	if err != nil && !strings.ContainsAny(text, ",*[;:") {
		return fmt.Errorf("%w, or generated, or a path, or layers such as bedrock,2*dirt,grass_block", notPreset)
	}
	return err
}
