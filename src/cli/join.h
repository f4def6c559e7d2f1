/* Turns the contacts of pieces into those of the file's bodies. */
#ifndef CLI_JOIN_H
#define CLI_JOIN_H

#include "contact.h"
#include "pieces.h"

/* The list must be sorted, and name the pieces' bodies. Afterwards each pair has one contact. */
bool join_contacts(const scene *input, const piece_list *pieces, contact_list *list, problem *why);

#endif
