// What a call returns.
#ifndef SWATH_CPP_STATUS_HPP
#define SWATH_CPP_STATUS_HPP

#include "../base.h"

namespace swath {

/** It is no bool, because C's statuses are true for a failure and C++'s usually for success. */
class [[nodiscard]] status {
  public:
    status() = default;
    /** Of the C call that this thread has just made. */
    status(swath_status given) : status(given, given == SWATH_OK ? "" : swath_last_error()) {
    }
    status(swath_status given, const char *reason) : code_(given), message_(reason) {
    }

    bool ok() const {
        return code_ == SWATH_OK;
    }
    swath_status code() const {
        return code_;
    }
    /** Why it failed. Never NULL; valid until this thread's next failed call. Unlike
     * swath_last_error, it also covers what this header refuses. */
    const char *message() const {
        return message_;
    }

  private:
    swath_status code_ = SWATH_OK;
    const char *message_ = "";
};

/** After a failure, `value` is empty or zero unless the call says otherwise. */
template <class T> struct [[nodiscard]] result : status { T value{}; };

} // namespace swath

#endif
