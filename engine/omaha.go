package engine

var omaha = &Rules{
	name:    "omaha",
	summary: "exactly two of 4 to 6 hole cards and three of 3 to 5 board cards",
	classes: 7462,
	order:   highOrder,
	judge:   holdem.judge,
	shape:   omahaCards,
	lowest:  2,
	flushes: true,
	tables:  new(lazyTables),
}

var omahaLow = &Rules{
	name:    "omaha-low",
	summary: "omaha's low hand, eight or better; hands with no low tie for last",
	classes: 57,
	order:   []category{low, noLow},
	judge:   judgeEightOrBetter,
	shape:   omahaCards,
	lowest:  2,
	lowball: true,
	tables:  new(lazyTables),
}
