package pack

import (
	"cmp"
	"errors"
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// A biome's file says nothing of its sand, podzol or nylium. Those come from the dimension's
// material rules, which test for biomes by id. This file has the rules know a new biome.

// A ruleSite is some JSON of terrain, and the file that it is in.
type ruleSite struct {
	node *jsontree.Node
	file *file
}

// giveSurface has the dimension's rules treat a biome as they do its models, after any rule of its own.
func (e *biomeEditor) giveSurface(p Placement, models []string) error {
	if len(models) == 0 && p.Surface == nil {
		return nil
	}
	settings := e.settingsOf(p.Dimension)
	rule := settings.at("material_rule")
	if len(models) > 0 {
		e.walkRule(rule, map[*jsontree.Node]bool{}, func(s ruleSite) { e.joinBiomeTest(s, p.Biome, models) })
	}
	if p.Surface == nil {
		return nil
	}
	if rule.node == nil {
		return errors.New("the dimension's noise settings have no material rule to add a surface to")
	}
	own, err := codec.Encode(p.Surface)
	if err != nil {
		return err
	}
	level := settings.at("noise_router").at("chunk_surface_level")
	isRewritten := !e.followsTerrain(level, map[*jsontree.Node]bool{}) && dropSurfaceGuards(own)
	if id := p.Surface.Meta().ID(); id != "" && !isRewritten {
		own = jsontree.NewString(id)
	}
	test := typed("minecraft:biome").Set("biome_is", stringList([]string{p.Biome}))
	e.addRule(rule, typed("minecraft:condition").Set("if_true", test).Set("then_run", own))
	return nil
}

// followsTerrain reports whether a dimension's surface level may vary. The Nether's is a constant,
// or in older versions a search in one. There above_preliminary_surface holds everywhere or nowhere.
func (e *biomeEditor) followsTerrain(level ruleSite, seen map[*jsontree.Node]bool) bool {
	if level.node == nil || level.node.Is(jsontree.Number) || seen[level.node] {
		return false
	}
	seen[level.node] = true
	if level.node.Is(jsontree.String) {
		named := e.follow(level, datapack.Densities)
		return named.node == nil || e.followsTerrain(named, seen)
	}
	switch resource.Short(nameOf(level.node.Get("type"))) {
	case "constant", "add", "sub", "mul", "cache", "slice", "interpolated", "find_top_surface":
		return slices.ContainsFunc([]string{"input", "left", "right", "density", "upper_bound"}, func(key string) bool {
			return e.followsTerrain(level.at(key), seen)
		})
	}
	return true
}

// dropSurfaceGuards has a rule run what it guards by above_preliminary_surface, and reports whether it guarded any.
func dropSurfaceGuards(rule *jsontree.Node) (dropped bool) {
	if rule == nil {
		return false
	}
	for _, inner := range append([]*jsontree.Node{rule.Get("then_run")}, rule.Get("sequence").Children()...) {
		dropped = dropSurfaceGuards(inner) || dropped
	}
	if nameOf(rule.Get("if_true").Get("type")) != "minecraft:above_preliminary_surface" {
		return dropped
	}
	*rule = *rule.Get("then_run")
	return true
}

// settingsOf returns a dimension's noise settings. The site has no node if they cannot be read.
func (e *biomeEditor) settingsOf(dimension string) ruleSite {
	f, err := e.file(datapack.Dimensions, dimension)
	if err != nil {
		return ruleSite{}
	}
	return e.follow(ruleSite{f.tree, f}.at("generator").at("settings"), datapack.NoiseSettings)
}

func typed(id string) *jsontree.Node { return jsontree.NewObject().Set("type", jsontree.NewString(id)) }

func (s ruleSite) at(key string) ruleSite { return ruleSite{s.node.Get(key), s.file} }

// follow returns the file that an id names, and any other site as it is. If the
// file is missing or broken, which others report, the site has no node.
func (e *biomeEditor) follow(s ruleSite, registry string) ruleSite {
	if !s.node.Is(jsontree.String) {
		return s
	}
	f, err := e.file(registry, resource.Qualify(s.node.Text))
	if err != nil {
		return ruleSite{}
	}
	return ruleSite{f.tree, f}
}

// walkRule visits a material rule and the rules and conditions in it, each once.
func (e *biomeEditor) walkRule(s ruleSite, seen map[*jsontree.Node]bool, visit func(ruleSite)) {
	s = e.follow(s, datapack.MaterialRules)
	if s.node == nil || seen[s.node] {
		return
	}
	seen[s.node] = true
	visit(s)
	for test := e.follow(s.at("if_true"), datapack.MaterialConditions); test.node != nil && !seen[test.node]; {
		seen[test.node] = true
		visit(test)
		test = e.follow(test.at("invert"), datapack.MaterialConditions)
	}
	e.walkRule(s.at("then_run"), seen, visit)
	for _, item := range s.node.Get("sequence").Children() {
		e.walkRule(ruleSite{item, s.file}, seen, visit)
	}
}

// joinBiomeTest adds a biome to a condition that lists all its models. One that names a tag needs no change.
func (e *biomeEditor) joinBiomeTest(s ruleSite, biome string, models []string) {
	set := s.node.Get("biome_is")
	if set == nil {
		return
	}
	listed := set.Items
	if set.Kind != jsontree.Array {
		listed = []*jsontree.Node{set}
	}
	isMissing := func(id string) bool { return !slices.ContainsFunc(listed, isNamed(id)) }
	if isMissing(biome) && !slices.ContainsFunc(models, isMissing) {
		s.node.Set("biome_is", jsontree.NewArray(append(listed, jsontree.NewString(biome))...))
		e.save(s.file)
	}
}

// addRule has a rule asked before all of a dimension's but those that lay its bedrock.
func (e *biomeEditor) addRule(root ruleSite, rule *jsontree.Node) {
	top := e.follow(root, datapack.MaterialRules)
	if !top.node.Get("sequence").Is(jsontree.Array) {
		top = root
		whole := *root.node
		*root.node = *typed("minecraft:sequence").Set("sequence", jsontree.NewArray(&whole))
	}
	holder, at := e.afterBedrock(top, map[*jsontree.Node]bool{})
	sequence := holder.node.Get("sequence")
	sequence.Items = slices.Insert(sequence.Items, at, rule)
	e.save(holder.file)
}

// afterBedrock returns the sequence and the index at which the opening rules for bedrock end. The index is 0
// if there are none. In upgraded settings they follow the ore veins, in a sequence of their own.
func (e *biomeEditor) afterBedrock(sequence ruleSite, seen map[*jsontree.Node]bool) (holder ruleSite, at int) {
	seen[sequence.node] = true
	for i, item := range sequence.node.Get("sequence").Children() {
		rule := e.follow(ruleSite{item, sequence.file}, datapack.MaterialRules)
		if e.laysOnlyBedrock(rule) {
			at = i + 1
			continue
		}
		if nameOf(rule.node.Get("type")) == "minecraft:ore_vein" {
			continue
		}
		if !seen[rule.node] {
			if inner, end := e.afterBedrock(rule, seen); end > 0 {
				return inner, end
			}
		}
		break
	}
	return sequence, at
}

func (e *biomeEditor) laysOnlyBedrock(rule ruleSite) bool {
	var blocks []string
	e.walkRule(rule, map[*jsontree.Node]bool{}, func(s ruleSite) {
		if state := s.node.Get("result_state"); state != nil {
			blocks = append(blocks, nameOf(cmp.Or(state.Get("id"), state)))
		}
	})
	return slices.Equal(resource.Distinct(blocks), []string{"minecraft:bedrock"})
}
