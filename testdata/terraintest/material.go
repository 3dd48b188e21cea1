package terraintest

// Block returns the material rule of that name.
func Block(state string) Object { return Object{"type": "block", "result_state": state} }

// Sequence returns the material rule of that name.
func Sequence(rules ...any) Object {
	return Object{"type": "sequence", "sequence": append([]any{}, rules...)}
}

// When returns a material rule of the type condition.
func When(condition, rule any) Object {
	return Object{"type": "condition", "if_true": condition, "then_run": rule}
}

// Vein returns an ore_vein of iron in tuff.
func Vein(density, richness, gap any, rawChance float32) Object {
	return Object{
		"type": "ore_vein", "ore_block": "iron_ore", "raw_ore_block": "raw_iron_block", "filler_block": "tuff",
		"raw_ore_chance": rawChance, "density": density, "richness": richness, "filler_gap": gap,
	}
}

// StoneDepth returns the material condition of that name, with no share of any noise.
func StoneDepth(surface string, offset int32) Object {
	return Object{"type": "stone_depth", "surface_type": surface, "offset": offset, "add_surface_depth": false, "secondary_depth_range": 0}
}

// Rule returns a material rule for terrain whose surface is near a height.
func (in *Inventor) Rule(depth int, ground int32) Object {
	if depth > 0 {
		rules := make([]any, in.Between(0, 3))
		for i := range rules {
			rules[i] = When(in.Condition(ground), in.Rule(depth-int(in.Between(1, 2)), ground))
			if in.OneIn(6) {
				rules[i] = in.vein()
			}
		}
		return Sequence(rules...)
	}
	switch in.IntN(10) {
	case 0:
		return Object{"type": "bandlands"}
	case 1:
		return in.vein()
	}
	return Block(Pick(in, "sand", "gravel", "clay", "deepslate", "bedrock", "dirt", "mycelium", "water", "air", "cave_air"))
}

func (in *Inventor) vein() Object { return Vein(in.wave(), in.wave(), in.wave(), 0.3) }

// Condition returns a material condition for terrain whose surface is near a height.
func (in *Inventor) Condition(ground int32) Object {
	anchor := func() Object {
		return Pick(in, Object{"absolute": ground + in.Between(-12, 12)}, Object{"above_bottom": in.Between(0, 20)}, Object{"below_top": in.Between(0, 20)})
	}
	c := Object{"type": Pick(in,
		"biome", "biome", "noise_threshold", "vertical_gradient", "y_above", "y_above", "water", "stone_depth",
		"above_preliminary_surface", "above_preliminary_surface", "hole", "steep", "temperature", "not", "not", "not")}
	switch c["type"] {
	case "biome":
		c["biome_is"] = []string{Pick(in, Biomes...), Pick(in, Biomes...)}
	case "noise_threshold":
		c["noise"] = in.Noise()
		c["min_threshold"] = in.Real(-1, 0)
		c["max_threshold"] = in.Real(0, 1)
		c["is_3d"] = in.OneIn(2)
	case "vertical_gradient":
		c["random_name"] = "test:gradient"
		c["true_at_and_below"] = anchor()
		c["false_at_and_above"] = anchor()
	case "y_above", "water":
		c["surface_depth_multiplier"] = Pick(in, 0, 0, 2, -1)
		c["add_stone_depth"] = in.OneIn(2)
		if c["type"] == "water" {
			c["offset"] = in.Between(-6, 1)
		} else {
			c["anchor"] = anchor()
		}
	case "stone_depth":
		c = StoneDepth(Pick(in, "floor", "ceiling"), in.Between(-1, 3))
		c["add_surface_depth"] = in.OneIn(2)
		c["secondary_depth_range"] = Pick(in, 0, 6, -3)
	case "not":
		c["invert"] = in.Condition(ground)
	}
	return c
}
