package upgrade

import (
	"fmt"
	"strconv"
	"strings"
)

// This file holds what older versions required of the fields that an upgrade drops or
// rebuilds, and that the decoder thus never sees. That they were required is from memory of
// the game, and agrees with every file of its own.

// An oldField is some required fields of a type.
type oldField struct {
	until Format // the first that does without them
	keys  string // separated by spaces
	want  string // words for a valid value; empty if the decoder judges it
	valid func(*node) bool
}

func present(until Format, keys string) oldField { return oldField{until: until, keys: keys} }

func counting(keys string) oldField { return oldField{v26_3, keys, "a number above 0", isPositive} }

func fraction(keys string) oldField { return oldField{v26_3, keys, "a number from 0 to 1", isFraction} }

var (
	oldPatchFields  = []oldField{present(v26_1, "feature")}
	oldCarverFields = []oldField{present(v26_3, "yScale lava_level replaceable")}
)

var oldFields = map[string][]oldField{
	"random_patch": oldPatchFields, "flower": oldPatchFields, "no_bonemeal_flower": oldPatchFields,
	"cave": oldCarverFields, "nether_cave": oldCarverFields, "canyon": oldCarverFields,

	"tree":                     {present(v26_1, "dirt_provider")},
	"large_dripstone":          {{v26_2, "column_radius", "numbers from 1 to 60", providesWithin(1, 60)}},
	"basalt_columns":           {present(v26_3, "reach height")},
	"nether_forest_vegetation": {present(v26_3, "state_provider"), counting("spread_width spread_height")},
	"sculk_patch":              {present(v26_3, "extra_rare_growths"), fraction("catalyst_chance")},
	"sea_pickle":               {{v26_3, "count", "numbers from 0 to 256", providesWithin(0, 256)}},
	"seagrass":                 {fraction("probability")},
	"twisting_vines":           {counting("spread_width spread_height max_height")},
	"random_offset":            {present(v26_3, "xz_spread y_spread")},
	"weird_scaled_sampler": {
		present(v26_2, "input noise"),
		{v26_2, "rarity_value_mapper", "type_1 or type_2", isOneOf("type_1", "type_2")},
	},
}

var (
	oldSettingsFields = []oldField{{v26_3, "aquifers_enabled ore_veins_enabled", "true or false", isFlag}}
	oldRouterFields   = []oldField{
		present(v1_21_9, "initial_density_without_jaggedness"),
		present(v26_3, "barrier fluid_level_floodedness fluid_level_spread lava vein_toggle vein_ridged vein_gap"),
	}
)

func (j *judge) requireOldFields(s site, fields *node) {
	required := oldFields[typeOf(s.node)]
	switch {
	case s.role == settingsRole && has(s.node, "surface_rule"):
		required = oldSettingsFields
	case s.key == "noise_router" && isOldRouter(s.node):
		required = oldRouterFields
	}
	for _, field := range required {
		var missing []string
		for key := range strings.FieldsSeq(field.keys) {
			switch value := fields.Get(key); {
			case value == nil:
				missing = append(missing, strconv.Quote(key))
			case field.valid != nil && !field.valid(value) && j.file.allBefore(field.until):
				j.add(Refused, Note{Place: value.Place, Message: fmt.Sprintf("got %s, want %s", value.Describe(), field.want)})
			}
		}
		if missing != nil {
			message := fmt.Sprintf("this lacks %s, required before %s", strings.Join(missing, ", "), field.until.Version())
			j.needs(field.until, Note{Place: s.Place, Message: message, Fix: "add what is missing"})
		}
	}
}

// providesWithin passes a provider whose bounds it cannot tell, such as a mod's.
func providesWithin(least, most float64) func(*node) bool {
	return func(provider *node) bool {
		lo, hi, known := bounds(provider)
		return !known || least <= float64(lo) && float64(hi) <= most
	}
}
