package atlas

import (
	"slices"
	"strings"
	"unicode"

	"hzsh/runtime/chart"
	"hzsh/worldgen/resource"
)

func (r *Report) drawBiomes(m *chart.Map) {
	var taken []rune
	r.paintBiomes(m, func(b Share) chart.Spot {
		letter := freeLetter(b, taken)
		taken = append(taken, letter)
		return chart.Spot{Color: b.color, Letter: letter}
	})
	for i, b := range r.Biomes {
		m.Keys[i].Name = b.name()
	}
}

// drawFaintBiomes draws what lies under a feature's marks. In letters, that is only land and sea.
func (r *Report) drawFaintBiomes(m *chart.Map) {
	r.paintBiomes(m, func(b Share) chart.Spot {
		if b.isSea {
			return chart.Spot{Color: faded(b.color), Letter: '-'}
		}
		return chart.Spot{Color: faded(b.color), Letter: '.'}
	})
}

func (r *Report) paintBiomes(m *chart.Map, spotOf func(Share) chart.Spot) {
	for _, b := range r.Biomes {
		m.Keys = append(m.Keys, chart.Key{Spot: spotOf(b), Label: resource.Short(b.ID), Figure: percent(b.Share)})
	}
	m.Spots = make([]chart.Spot, 0, m.Side*m.Side)
	hasGaps := false
	for _, row := range r.BiomeRows {
		for _, i := range row {
			if i < 0 {
				m.Spots = append(m.Spots, nothing)
				hasGaps = true
			} else {
				m.Spots = append(m.Spots, m.Keys[i].Spot)
			}
		}
	}
	if hasGaps {
		m.Keys = append(m.Keys, chart.Key{Spot: nothing, Label: "not saved"})
	}
}

// name returns the last part of a biome's id, without its namespace or folders.
func (b Share) name() string { return b.ID[strings.LastIndexAny(b.ID, ":/")+1:] }

// freeLetter chooses what stands for a biome without colour. Seas get thin marks, so that the
// coast shows. Others get an initial if they can, and else another letter of their name.
func freeLetter(b Share, taken []rune) rune {
	var choices string
	if b.isSea {
		choices = "~-.,:;_'`\"^="
	}
	name := b.name()
	for _, word := range strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) }) {
		choices += word[:1] + strings.ToUpper(word[:1])
	}
	choices += name + strings.ToUpper(name) + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	for _, c := range choices {
		if !slices.Contains(taken, c) && (b.isSea || unicode.IsLetter(c) || unicode.IsDigit(c)) {
			return c
		}
	}
	return 'Ā' + rune(len(taken)) // accented letters, of which there are hundreds
}
