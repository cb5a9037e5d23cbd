// Shows the progress of a feedback scene's run-up, once it has taken longer than a second.
#pragma once

#include <memory>

#include "apps/litness/common/progress_bar.h"
#include "apps/litness/common/stopwatch.h"

namespace litness {

class RunUpProgress {
public:
    void operator()(int done, int total) {
        if (done == 1) {
            stopwatch_ = {};
            bar_ = std::make_shared<ProgressBar>(total, "earlier frames");
        }
        if (total > 1 && stopwatch_.milliseconds() > 1000) {
            bar_->advanceTo(done);
        }
        if (done == total) {
            bar_.reset();
        }
    }

private:
    Stopwatch stopwatch_;
    std::shared_ptr<ProgressBar> bar_;
};

}  // namespace litness
