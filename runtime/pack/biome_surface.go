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
	rule := e.settingsOf(p.Dimension).at("material_rule")
	if len(models) > 0 {
		e.walkRule(rule, map[*jsontree.Node]bool{}, func(s ruleSite) { e.joinBiomeTest(s, p.Biome, models) })
	}
	if p.Surface == nil {
		return nil
	}
	if rule.node == nil {
		return errors.New("the dimension's noise settings have no material rule to add a surface to")
	}
	own := jsontree.NewString(p.Surface.Meta().ID())
	if own.Text == "" {
		var err error
		if own, err = codec.Encode(p.Surface); err != nil {
			return err
		}
	}
	test := typed("minecraft:biome").Set("biome_is", stringList([]string{p.Biome}))
	e.addRule(rule, typed("minecraft:condition").Set("if_true", test).Set("then_run", own))
	return nil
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
	sequence := top.node.Get("sequence")
	at := slices.IndexFunc(sequence.Items, func(item *jsontree.Node) bool { return !e.laysOnlyBedrock(ruleSite{item, top.file}) })
	if at < 0 {
		at = len(sequence.Items)
	}
	sequence.Items = slices.Insert(sequence.Items, at, rule)
	e.save(top.file)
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
