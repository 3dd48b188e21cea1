package builtins

import (
	"go.starlark.net/starlark"

	"hzsh/lang/internal/bind"
)

// globals are the predeclared names that are the same in every session.
var globals = append(definitionModules(), declaredGlobals...)

// declaredGlobals are those that do not come from the engine's types, sorted.
var declaredGlobals = []bind.Member{
	assertModule,
	blocksModule,
	chartFunc,
	filesModule,
	findFunc,
	formatFunc,
	getenvFunc,
	helpFunc,
	jsonModule,
	mathModule,
	packsModule,
	reloadFunc,
	roundFunc,
	saveScriptFunc,
	showFunc,
	statsFunc,
	streamsModule,
	sumFunc,
	tagsModule,
	tracesModule,
	usesFunc,
	worldsModule,
}

// variables are the predeclared names that each session makes for itself, when
// a script first uses them. A script may rebind them.
var variables = []variable{
	{"args", "The script's arguments, as a list of strings.", func(s *Session) (starlark.Value, error) {
		return bind.Strings(s.config.Args), nil
	}},
	{"world", "A world that is ready to use: level grassland, unless flags choose another.", func(s *Session) (starlark.Value, error) {
		return s.defaultWorld()
	}},
}

type variable struct {
	name, doc string
	create    func(*Session) (starlark.Value, error)
}

// classes are the kinds of value that builtins return, sorted. Help, completion
// and the reference find them here.
var classes = append([]bind.Documented{
	chainClass,
	countsClass,
	differenceClass,
	eventClass,
	historyClass,
	layoutClass,
	mapClass,
	packClass,
	placerClass,
	regionClass,
	runClass,
	stateClass,
	statisticsClass,
	stepperClass,
	streamClass,
	streamFactoryClass,
	traceClass,
	verificationClass,
	worldClass,
}, definitionClassList()...)
