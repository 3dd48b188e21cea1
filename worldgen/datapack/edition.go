package datapack

import (
	"hzsh/worldgen/climate"
	"hzsh/worldgen/upgrade"
)

// editions gives the first pack format of each edition of the game's biome lists.
var editions = []struct {
	since   upgrade.Format
	edition climate.Edition
}{
	{upgrade.FormatOf("26.3"), climate.Edition26_3},
	{upgrade.FormatOf("26.2"), climate.Edition26_2},
	{upgrade.FormatOf("1.21.5"), climate.Edition1_21_5},
	{upgrade.FormatOf("1.21.4"), climate.Edition1_21_4},
}

// EditionOf returns the biome lists that the game of a format has.
func EditionOf(format upgrade.Format) climate.Edition {
	for _, e := range editions {
		if format >= e.since {
			return e.edition
		}
	}
	return climate.Edition1_20
}

// Edition returns the edition of the game's data. An older jar lacks the newer biomes.
func (r *Registry) Edition() climate.Edition {
	if r.Vanilla() == nil {
		return EditionOf(upgrade.Current)
	}
	return EditionOf(r.Vanilla().WrittenFor)
}
