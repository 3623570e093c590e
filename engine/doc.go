// Package engine knows cards and the rules that rank them. It is pure: no I/O
// and no goroutines.
//
// Each rule set is written once, as a plain function that judges five cards.
// The look-up tables that score hands in bulk are derived from that function
// on first use. A [Rules] value is immutable and safe for concurrent use.
package engine
