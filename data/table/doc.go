// Package table reads a user's CSV, TSV, ARFF, LIBSVM or .xlsx file into matrices.
//
// [Read] holds a training file as a [Table]. [Table.SchemaFrom] takes from some
// of its rows a [Schema], which says how a row becomes numbers. A [Reader]
// applies a Schema to another file, a batch at a time.
//
// What cannot be worked out from a file is an [Error] that names the line, the
// column and the option that settles it. Whatever is skipped or reinterpreted is
// listed in the notes. docs/files.md has the rules.
package table
