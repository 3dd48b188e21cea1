package climate

import (
	"strings"

	"hzsh/worldgen/resource"
)

// edges are where the bands of one axis meet.
type edges []int64

// A band is some neighbouring bands of an axis, by their numbers.
type band struct{ first, last int }

func (e edges) span(b band) span { return span{e[b.first], e[b.last+1]} }
func (e edges) one(i int) span   { return e.span(band{i, i}) }

// A landform is the entries of one band of weirdness.
type landform struct {
	fixed []fixedRow // come first
	picks []pickRow  // are repeated for each band of temperature, and within it of humidity
}

type fixedRow struct {
	temperature, continentalness, erosion band
	biome                                 string
}

type pickRow struct {
	continentalness, erosion band
	pick                     pick
}

// A pick chooses the biome for a site, or "" for no entry.
type pick func(site) string

// anywhere is the box of an entry that sets no limit.
var anywhere = box{{-10000, 10000}, {-10000, 10000}, {-10000, 10000}, {-10000, 10000}, {-10000, 10000}, {-10000, 10000}}

// addOverworld lists the seas, the land and the caves. The order breaks ties, and
// fixes the indices of features.
func addOverworld(l lister) {
	b := anywhere
	b[continentalness] = continentalnessEdges.one(mushroom)
	l.addSurface("mushroom_fields", b)
	for t := range oceans {
		b[temperature] = temperatureEdges.one(t)
		b[continentalness] = continentalnessEdges.one(deepOcean)
		l.addSurface(deepOceans[t], b)
		b[continentalness] = continentalnessEdges.one(ocean)
		l.addSurface(oceans[t], b)
	}
	for w, form := range landforms {
		l.addLandform(form, w)
	}
	for _, cave := range caves {
		if l.edition > cave.since {
			continue
		}
		b := anywhere
		for axis, limit := range cave.limits {
			b[axis] = limit
		}
		l.add(resource.Qualify(cave.biome), b)
	}
}

func (l lister) addLandform(form *landform, w int) {
	b := anywhere
	b[weirdness] = weirdnessEdges.one(w)
	for _, row := range form.fixed {
		b[temperature] = temperatureEdges.span(row.temperature)
		b[continentalness] = continentalnessEdges.span(row.continentalness)
		b[erosion] = erosionEdges.span(row.erosion)
		l.addSurface(row.biome, b)
	}
	for t := range middleBiomes {
		for h := range middleBiomes[t] {
			b[temperature] = temperatureEdges.one(t)
			b[humidity] = humidityEdges.one(h)
			for _, row := range form.picks {
				b[continentalness] = continentalnessEdges.span(row.continentalness)
				b[erosion] = erosionEdges.span(row.erosion)
				if biome := row.pick(site{t, h, w, l.edition}); biome != "" {
					l.addSurface(biome, b)
				}
			}
		}
	}
}

// addSurface lists a biome at the surface, and again below the caves.
func (l lister) addSurface(biome string, b box) {
	id := resource.Qualify(biome)
	for _, d := range []int64{0, 10000} {
		b[depth] = span{d, d}
		l.add(id, b)
	}
}

// A site is one band each of temperature, humidity and weirdness.
type site struct {
	temperature, humidity, weirdness int
	edition                          Edition
}

func (s site) weird() bool     { return s.weirdness >= valleyBand }
func (s site) ordinary() bool  { return !s.weird() }
func (s site) frozen() bool    { return s.temperature == 0 }
func (s site) notFrozen() bool { return !s.frozen() }

// choose reads a cell of a table.
func (s site) choose(cell string) string {
	if former, ok := formerCells[cell][s.edition]; ok {
		cell = former
	}
	ordinary, weird, hasVariant := strings.Cut(cell, "/")
	if hasVariant && s.weird() {
		return weird
	}
	return ordinary
}

func (s site) middle() string  { return s.choose(middleBiomes[s.temperature][s.humidity]) }
func (s site) plateau() string { return s.choose(plateauBiomes[s.temperature][s.humidity]) }

// hot is middle, with badlands for desert.
func (s site) hot() string {
	if s.temperature == 4 {
		return s.plateau()
	}
	return s.middle()
}

// cold is hot, with snowy slopes in the coldest band.
func (s site) cold() string {
	if s.frozen() {
		return s.slope()
	}
	return s.hot()
}

func (s site) slope() string {
	switch {
	case s.temperature >= 3:
		return s.plateau()
	case s.humidity <= 1:
		return "snowy_slopes"
	}
	return "grove"
}

func (s site) peak() string {
	switch {
	case s.temperature <= 2:
		return s.choose("jagged_peaks/frozen_peaks")
	case s.temperature == 3:
		return "stony_peaks"
	}
	return s.plateau()
}

func (s site) rough() string {
	switch {
	case s.temperature >= 3:
		return s.middle()
	case s.humidity >= 3:
		return "windswept_forest"
	case s.temperature <= 1 && s.humidity <= 1:
		return "windswept_gravelly_hills"
	}
	return "windswept_hills"
}

func (s site) beach() string {
	switch s.temperature {
	case 0:
		return "snowy_beach"
	case 4:
		return "desert"
	}
	return "beach"
}

func (s site) shore() string {
	if s.weird() {
		return s.middle()
	}
	return s.beach()
}

// windy puts windswept savanna in place of another pick, where it is warm, weird and not too wet.
func windy(otherwise pick) pick {
	return func(s site) string {
		if s.weird() && s.temperature >= 2 && s.humidity <= 3 {
			return "windswept_savanna"
		}
		return otherwise(s)
	}
}

// only drops a row where a condition does not hold.
func only(holds func(site) bool, p pick) pick {
	return func(s site) string {
		if !holds(s) {
			return ""
		}
		return p(s)
	}
}
