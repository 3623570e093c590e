// Package engine defines cards and the rules that rank them. It does no I/O and
// starts no goroutines.
//
// Each rule set is written once, as a plain function that judges five cards. The
// look-up tables that score hands in bulk are derived from that function on first
// use. A [Rules] value is immutable and safe for concurrent use.
//
// Read the source in this order: card, hand, scan and verdict (cards); rules,
// multiset, tables, evaluate and parse (what all rule sets share); poker, lowball,
// omaha, suitless and suitless_fastpath (the rule sets); score, pile, best, describe,
// random, frequency and deal (what callers do with them). vectors_amd64 adds up four hands at a time.
package engine
