package model

import (
	"image/color"
	"strings"
)

// A figure is a drawing the size of a texture. A # is the main colour, + and -
// are lighter and darker, o is the second colour, and a dot is nothing.
type figure string

// in draws f in two colours, with gaps between.
func (f figure) in(main, second color.RGBA) (t Texture) {
	inks := map[rune]color.RGBA{'#': main, '+': Shade(main, 116), '-': Shade(main, 80), 'o': second}
	for i, mark := range strings.Join(strings.Fields(string(f)), "") {
		t[i] = inks[mark]
	}
	return t
}

// over draws f in one colour on a ground.
func (f figure) over(ground Texture, c color.RGBA) Texture {
	for i, ink := range f.in(c, c) {
		if ink.A > 0 {
			ground[i] = ink
		}
	}
	return ground
}

const (
	tuft figure = `
		........
		...+....
		.+.#..+.
		.#.#.+#.
		.#-#.#..
		+.#-.#.+
		#.#-#-.#
		.#-#-##.`
	blades figure = `
		.+.#.+..
		.#.#.#.+
		.#-#.#.#
		#.#-.#.#
		#.#-#-#.
		.##-#-#.
		.#-#-#-.
		.-#-#-#.`
	flower figure = `
		........
		...++...
		..+##+..
		..-##-..
		...oo...
		.o.o..o.
		..oooo..
		...o....`
	bloom figure = `
		..+##+..
		.+####+.
		.##-###.
		+#o##-#+
		.-#oo#-.
		o.oo.o.o
		.oooooo.
		...oo...`
	toadstool figure = `
		........
		........
		...++...
		..####..
		.##+###.
		.------.
		...oo...
		...oo...`
	sapling figure = `
		...++...
		..+###..
		.##-##+.
		.-#o#-#.
		+#.oo.#.
		.-#oo#-.
		...oo...
		...oo...`
	bush figure = `
		........
		..+.+...
		.+#o##+.
		+##-##o#
		#o###-##
		.#-#o##.
		..#--#..
		...--...`
	antlers figure = `
		+..+...+
		#..#.+.#
		.#.#.#.#
		.#-#.##.
		+.##-#.+
		.#.###-.
		..-##-..
		...--...`
	canes figure = `
		.#..+.#.
		.#..#.+.
		.+..#.#.
		.#.#-.#.
		#-..#.-#
		.#..+.#.
		.#..#.#.
		.-..#.+.`
	strand figure = `
		...oo.#.
		.#.oo##.
		.##oo...
		...oo...
		...oo.+.
		.+.oo##.
		.##oo...
		...oo...`
	flames figure = `
		...#....
		.#.#..#.
		.#.##.#.
		.####.##
		###o####
		##oo##o#
		#ooooo##
		#oooooo#`
	rosette figure = `
		........
		...+..#.
		.#.##+..
		..####..
		.+####+.
		..#-##..
		.#..#.#.
		........`
	pad figure = `
		..####..
		.##+###.
		###+####
		####-...
		##+##-##
		#+######
		.######.
		..####..`
	creeper figure = `
		#o.#..o#
		.#.o#.#.
		o#..#.#o
		#..#o..#
		#o.#..o#
		.#.o#.#.
		.#..#.#.
		o#..o.#o`
	blotches figure = `
		.#o...#.
		##...o##
		.o..#...
		...##o..
		#...#..o
		o#.....#
		..#o.##.
		..##..o.`
	tangle figure = `
		#o..#..#
		.##.#o#.
		..###...
		#o.##o##
		.###.#..
		.#.o#.#.
		#o..##o#
		#..#...#`
	bars figure = `
		########
		#..#+..#
		#..#+..#
		#+######
		######+#
		#..+#..#
		#..+#..#
		########`
	border figure = `
		########
		#......#
		#......#
		#......#
		#......#
		#......#
		#......#
		########`
	rings figure = `
		oooooooo
		o++++++o
		o+----+o
		o+-##-+o
		o+-##-+o
		o+----+o
		o++++++o
		oooooooo`
	fringe figure = `
		########
		#-##-##-
		.-..-.-.
		........
		........
		........
		........
		........`
	dashes figure = `
		........
		##-.....
		........
		.....-##
		........
		..##....
		........
		......#.`
	nuggets figure = `
		.....+#.
		.+#..#-.
		.##-....
		....+#..
		+#..##-.
		#-......
		..+#..+#
		..#-..#-`
	spots figure = `
		........
		.##.....
		.##...#.
		........
		....##..
		.#..##..
		........
		........`
	courses figure = `
		...#....
		...#....
		...#....
		########
		.......#
		.......#
		.......#
		########`
	lidded figure = `
		--------
		--------
		-######-
		---oo---
		-##oo##-
		-######-
		-######-
		--------`
)
