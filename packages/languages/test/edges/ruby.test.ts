import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/a.rb": source });

check(
  "a constant is looked up from the innermost module outwards, with no require",
  {
    "r/app/models/billing/invoice.rb": "module Billing\n  class Invoice\n    def self.find; end\n  end\nend\n",
    "r/app/models/invoice.rb": "class Invoice\n  def self.find; end\nend\n",
    "r/app/jobs/job.rb": `
      module Billing
        class Job
          def near = Invoice.find
          def far = ::Invoice.find
        end
      end`,
  },
  [
    "r/app/jobs/job.rb#Job.near > r/app/models/billing/invoice.rb#Invoice.find",
    "r/app/jobs/job.rb#Job.far > r/app/models/invoice.rb#Invoice.find",
  ],
);

check(
  "`include` adds to instances, `extend` to the class, and `super` goes up",
  one(`
    module Walks
      def walk; end
      def self.pace; end
    end
    module Finds
      def find; end
    end
    class Base
      def save; end
    end
    class Dog < Base
      include Walks
      extend Finds
      def save() walk; find; super end
      class << self
        def first() find; walk; pace end
        def second() Walks.pace end
      end
    end`),
  ["Dog.save > Walks.walk", "Dog.save > Base.save", "Dog.first > Finds.find", "Dog.second > Walks.pace"],
  ["Dog extends Base", "Dog.save overrides Base.save"],
);

check(
  "a class may be reopened in another file",
  {
    "r/lib/job.rb": "class Job\n  def run() step end\nend\n",
    "r/lib/steps.rb": "class Job\n  def step; end\nend\n",
  },
  ["r/lib/job.rb#Job.run > r/lib/steps.rb#Job.step"],
);

check(
  "a reader gives its variable's value, and a local hides a method",
  one(`
    class Clock
      def tick!; end
    end
    class Timer
      attr_reader :clock
      def initialize() @clock = Clock.new end
      def run() clock.tick! end
      def hidden
        run = 1
        run
      end
    end`),
  ["Timer.initialize > Clock", "Timer.run > Timer.clock", "Timer.run > Clock.tick!"],
);
