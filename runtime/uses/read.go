package uses

import (
	"slices"
	"strings"

	"hzsh/worldgen/biome"
	"hzsh/worldgen/carver"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/placement"
	"hzsh/worldgen/resource"
)

// A builder collects the links of a Graph.
type builder struct {
	registry  *datapack.Registry
	users     map[Resource][]link
	names     map[Resource][]Resource
	bare      map[Resource]bool
	additions map[Resource]Route

	from Resource // what is being read
	step int
}

func newBuilder(registry *datapack.Registry) *builder {
	return &builder{
		registry: registry, users: map[Resource][]link{}, names: map[Resource][]Resource{},
		bare: map[Resource]bool{}, additions: map[Resource]Route{},
	}
}

func (b *builder) readAll() {
	for _, id := range b.registry.DimensionIDs() {
		b.readDimension(id)
	}
	b.each(datapack.WorldPresets, b.readPreset)
	b.each(datapack.WorldPresets, b.readPresetTerrain)
	b.each(datapack.FlatPresets, b.readFlatPreset)
	b.each(datapack.Biomes, b.readBiome)
	b.each(datapack.TemplatePools, b.readPool)
	for _, family := range datapack.Schema.Families {
		if family.Registry != "" && family.Registry != datapack.Biomes {
			b.each(family.Registry, func(root *jsontree.Node) { b.read(root, shapeOf(family)) })
		}
	}
	b.readTags(ofFiles)
	b.readTags([]string{datapack.Carvers})
	b.readGameCode()
	b.readFunctions()
	b.readModifiers()
}

// each reads the files of a registry. One that does not parse names nothing.
func (b *builder) each(registry string, read func(root *jsontree.Node)) {
	for _, id := range b.registry.IDs(registry) {
		if file := b.registry.File(registry, id); file != nil {
			if root, err := file.Tree(); err == nil {
				b.from = Resource{registry, id}
				read(root)
			}
		}
	}
}

// link records that what is being read names an id or a #tag of a registry.
func (b *builder) link(registry, name string) {
	to, ok := parse(registry, name)
	if !ok || b.isRemoved(to) {
		return
	}
	b.users[to] = append(b.users[to], link{b.from, b.step})
	// A feature that only tests for a biome does not bring that biome about, and
	// a function that fills one in does not decorate it.
	generates := isStart(b.from) && b.from.Registry != Functions
	if registry != datapack.Biomes || generates || b.from.Registry == datapack.TagsOf(registry) {
		b.names[b.from] = append(b.names[b.from], to)
	}
}

// isRemoved reports whether a modifier takes a placed feature out of the biome that is being read.
func (b *builder) isRemoved(r Resource) bool {
	if b.from.Registry != datapack.Biomes || r.Registry != datapack.PlacedFeatures {
		return false
	}
	return slices.ContainsFunc(b.registry.Modifiers(), func(m *datapack.Modifier) bool {
		return m.Action == mod.RemoveFeatures && slices.Contains(m.Steps, b.step) && slices.Contains(m.Biomes, b.from.ID) &&
			slices.ContainsFunc(m.Entries, func(e biome.Entry) bool { return e.Name == r.ID })
	})
}

func parse(registry, name string) (Resource, bool) {
	id, err := resource.Parse(name)
	if id.Tag {
		registry = datapack.TagsOf(registry)
	}
	return Resource{registry, id.Full()}, err == nil
}

func (b *builder) readDimension(id string) {
	b.from = Resource{datapack.Dimensions, id}
	dimension, err := b.registry.Dimension(id)
	if err == nil {
		b.bare[b.from] = dimension.Flat != nil && !dimension.Flat.Features
		for _, biome := range dimension.Biomes {
			b.link(datapack.Biomes, biome)
		}
	} else if file := b.registry.File(datapack.Dimensions, id); file != nil {
		root, _ := file.Tree() // nil, which names nothing, if it does not parse
		b.guess(root.Get("generator"), datapack.Biomes)
	}
}

// readPreset leaves out the game's own presets, whose biomes are the dimensions'.
func (b *builder) readPreset(root *jsontree.Node) {
	if !b.registry.File(datapack.WorldPresets, b.from.ID).Pack.Vanilla {
		b.guess(root, datapack.Biomes)
	}
}

// readFlatPreset leaves out the game's own too.
func (b *builder) readFlatPreset(root *jsontree.Node) {
	if !b.registry.File(datapack.FlatPresets, b.from.ID).Pack.Vanilla {
		features := root.Get("settings").Get("features")
		b.bare[b.from] = features == nil || features.Text != "true"
		b.guess(root.Get("settings").Get("biome"), datapack.Biomes)
	}
}

func (b *builder) readBiome(root *jsontree.Node) {
	for step, set := range root.Get("features").Children() {
		b.step = step
		b.read(set, shapeOf(placement.PlacedFeatures))
	}
	b.step = Carving
	b.read(root.Get("carvers"), shapeOf(carver.Carvers))
}

// readPool reads the elements of a template pool, which may nest.
func (b *builder) readPool(n *jsontree.Node) {
	if n.Get("element_type") != nil {
		b.read(n.Get("feature"), shapeOf(placement.PlacedFeatures))
		b.read(n.Get("location"), codec.Shape{Registry: datapack.Templates})
		b.read(n.Get("processors"), codec.Shape{Registry: datapack.ProcessorLists})
	}
	for _, child := range n.Children() {
		b.readPool(child)
	}
}

func (b *builder) readTags(registries []string) {
	for _, registry := range registries {
		for _, id := range b.registry.IDs(datapack.TagsOf(registry)) {
			b.readTag(registry, id)
		}
	}
}

// readTag links a tag to all its members, and to the tags that it takes some from.
func (b *builder) readTag(registry, id string) {
	b.from = Resource{datapack.TagsOf(registry), id}
	members, _ := b.registry.Tag(registry, id) // a faulty tag still gives what is sound
	for _, member := range members {
		b.link(registry, member)
	}
	for _, file := range b.registry.Versions(b.from.Registry, id) {
		root, _ := file.Tree()
		eachString(root, func(n *jsontree.Node) {
			if strings.HasPrefix(n.Text, "#") {
				b.link(registry, n.Text)
			}
		})
	}
}

func shapeOf(family *codec.Family) codec.Shape {
	return codec.Shape{Family: family, Registry: family.Registry}
}

// read follows the declarations of the types through n, to tell which registry
// each id is of.
func (b *builder) read(n *jsontree.Node, shape codec.Shape) {
	switch {
	case shape.Registry == datapack.Biomes && b.inDimension():
		// Its biomes have been linked. Others that it names are only tested for.
	case n.Is(jsontree.String) && shape.Registry != "":
		b.link(shape.Registry, n.Text)
	case n.Is(jsontree.Array):
		for _, item := range n.Items {
			b.read(item, shape)
		}
	case !n.Is(jsontree.Object):
	case codec.LoaderSetType(n) != "":
		b.read(n.Get("values"), shape)
	case n.Get("weight") != nil && n.Get("data") != nil:
		b.read(n.Get("data"), shape)
	case shape.Fields != nil:
		b.readFields(n, shape.Fields)
	case n.Get("id") != nil && shape.Registry == datapack.Fluids:
		b.read(n.Get("id"), shape)
	case n.Get("id") != nil && n.Get("type") == nil:
		b.read(n.Get("id"), codec.Shape{Registry: datapack.Blocks})
	case shape.Family != nil:
		b.readDefinition(n, shape.Family)
	}
}

func (b *builder) readDefinition(n *jsontree.Node, family *codec.Family) {
	t := family.Types[0]
	if family.TypeKey != "" {
		t = typeOf(n, family)
	}
	if t == nil && b.inTerrain() {
		b.guess(n, datapack.Densities, datapack.Noises, datapack.MaterialRules, datapack.MaterialConditions, datapack.NoiseSettings)
		return
	}
	if t == nil {
		b.guess(n, datapack.PlacedFeatures, datapack.Features, datapack.StateProviders, datapack.ProcessorLists, datapack.Templates)
		return
	}
	if feature, ok := placedByType[t.Name]; ok {
		b.link(datapack.Features, feature)
	}
	b.readFields(n, t.Fields())
}

func typeOf(n *jsontree.Node, family *codec.Family) *codec.Type {
	if name := n.Get(family.TypeKey); name != nil {
		if id, err := resource.ParseFull(name.Text); err == nil {
			return family.Lookup(id)
		}
	}
	return nil
}

// readFields takes a field that is not declared for a misspelling of one that is.
func (b *builder) readFields(n *jsontree.Node, fields []*codec.Field) {
	for _, m := range n.Members {
		i := slices.IndexFunc(fields, func(f *codec.Field) bool { return f.Name == m.Key })
		switch {
		case i >= 0 && m.Key == "spline":
			b.readSpline(m.Value)
		case i >= 0 && m.Key == "spawn_target":
			b.readSpawnTarget(m.Value)
		case i >= 0:
			b.read(m.Value, datapack.Schema.Shape(fields[i]))
		case !strings.HasSuffix(m.Key, "type") && !b.inTerrain():
			b.guess(m.Value, datapack.PlacedFeatures, datapack.Features)
		}
	}
}

// guess is for JSON of no declared shape: any string in it that is the id of
// something in these registries is taken to name that.
func (b *builder) guess(root *jsontree.Node, registries ...string) {
	eachString(root, func(n *jsontree.Node) {
		for _, registry := range registries {
			if to, ok := parse(registry, n.Text); ok && b.registry.Has(to.Registry, to.ID) {
				b.link(registry, n.Text)
			}
		}
	})
}

// eachString visits the strings in n, but for the names of types and of blocks.
func eachString(n *jsontree.Node, visit func(*jsontree.Node)) {
	if n.Is(jsontree.String) {
		visit(n)
	}
	for _, child := range n.Children() {
		if child != n.Get("type") && child != n.Get("Name") {
			eachString(child, visit)
		}
	}
}
