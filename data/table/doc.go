// Package table reads a user's CSV, TSV or LIBSVM file into matrices.
//
// [Read] holds a training file as a [Table]. [Table.Learn] takes from some of
// its rows a [Schema], which says how a row becomes numbers: what fills a
// missing cell, and which categories get an indicator. A [Reader] applies a
// Schema to another file, a batch at a time.
//
// How a file is written is worked out from its first megabyte. What cannot be
// worked out is an [Error] that names the line, the column and the option that
// settles it, and whatever is skipped or reinterpreted is listed in the notes.
// Messages name an option as the annet command spells it: --decimal is
// [Dialect.Decimal].
package table
