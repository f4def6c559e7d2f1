/* The forms in which the tool shows contacts. The caller checks the stream for errors. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "contacts.h"

typedef void contact_writer(FILE *stream, const scene *input, const contact_list *contacts);

contact_writer write_table;
contact_writer write_json;
contact_writer write_svg;

/* "3 bodies, 1 contact" */
void write_counts(FILE *stream, const scene *input, const contact_list *contacts);

#endif
