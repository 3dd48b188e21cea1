package block

// catalog adds blocks to a table. Its methods, in the catalog files, are the
// list of the game's blocks.
type catalog struct {
	table *table
	extra traits
}

// rows are blocks by name and colour.
type rows []struct {
	name  string
	color rgb
}

func (c catalog) add(k *kind, name string, color rgb) { c.table.addBlock(k, name, color, c.extra) }

func (c catalog) addEach(k *kind, blocks rows) {
	for _, b := range blocks {
		c.add(k, b.name, b.color)
	}
}

// with returns a catalog whose blocks have traits beyond those of their kinds.
func (c catalog) with(extra traits) catalog { return catalog{c.table, c.extra | extra} }

func (c catalog) addAll() {
	c.addAirAndLiquids() // first, so that air is state 0
	c.addSoils()
	c.addRocks()
	c.addOres()
	c.addMasonry()
	c.addSnowAndIce()
	c.addCaveGrowths()
	c.addWoods()
	c.addFoliage()
	c.addFlowers()
	c.addGrasses()
	c.addCrops()
	c.addFungi()
	c.addClimbers()
	c.addLushPlants()
	c.addSeaLife()
	c.addDyed()
	c.addCopper()
	c.addFittings()
	c.addLights()
	c.addRedstone()
	c.addWorkstations()
	c.addCreatureBlocks()
	c.addPortalsAndDungeons()
	c.addOperatorBlocks()
}

// mix returns the colour that lies the given percentage of the way from c to other.
func (c rgb) mix(other rgb, percent rgb) rgb {
	var mixed rgb
	for shift := 0; shift < 24; shift += 8 {
		mixed |= (c>>shift&0xff*(100-percent) + other>>shift&0xff*percent) / 100 << shift
	}
	return mixed
}
