# Ruby, Bundler and Rails.

- id: starter-bundler-gems
  title: The bundle's gems are not installed
  category: ruby
  severity: medium
  pattern:
    - 'Bundler::GemNotFound|Could not find .{1,300} in (locally installed gems|any of the sources)|Install missing gem executables with|Run .bundle install. to install missing gems'
  symptoms:
    - Could not find rack-3.0.8 in locally installed gems (Bundler::GemNotFound)
  near_misses:
    - Could not find a version that satisfies the requirement rack
  keywords: [bundle install needed, gem not found]
  root_causes:
    - The Gemfile changed, or another Ruby is active
  fixes:
    - step: Install them
      command: bundle install

- id: starter-ruby-load
  title: Ruby cannot load a file
  category: ruby
  severity: medium
  several: true
  pattern:
    - 'cannot load such file --'
  symptoms:
    - cannot load such file -- nokogiri (LoadError)
  near_misses:
    - "Error: Cannot find module 'nokogiri'"
  keywords: [ruby require fails, cannot load such file]
  values:
    - 'such file -- (?P<gem>\w[\w/-]*)'
  root_causes:
    - The gem is not installed or not in the Gemfile, or your own file is not on the load path
  fixes:
    - step: It is the project's own file. Put its folder on the load path, or use require_relative
      when: root
      command: export RUBYLIB="$PWD/<root>"
    - step: It is the project's own file. Put its folder on the load path, or use require_relative
      when: local !root
      command: export RUBYLIB="$PWD"
    - step: The project lists the gem, so install its bundle, and run the command with bundle exec
      when: declared
      command: bundle install
    - step: Add the gem to the Gemfile, and run the command with bundle exec. Newer Rubies no longer bundle some that they did
      when: well_known gemfile !declared !local
      command: bundle add <package>
    - step: Install the gem; under Bundler, add it to the Gemfile and run bundle install
      when: well_known !gemfile !declared !local
      command: gem install <package>
    - step: For your own file, use require_relative, or put its folder on the load path with -I. For a gem that the project lists, run bundle install
      when: '!well_known !declared !local'
    - step: Only if its documentation names a public gem, install that
      when: '!well_known !declared !local'
      command: gem install <package>

- id: starter-ruby-version
  title: The project needs another Ruby
  category: ruby
  severity: medium
  toolchain: ruby
  pattern:
    - 'Your Ruby version is [\d.]+, but your Gemfile specified|rbenv: version \S+ is not installed|requires ruby version [<>=~]'
  symptoms:
    - Your Ruby version is 3.1.2, but your Gemfile specified 3.3.0
  near_misses:
    - Your bundle only supports platforms ["arm64-darwin-23"]
  keywords: [wrong ruby version]
  values:
    - '(?:specified |rbenv: version .)(?P<wanted>\d+\.\d+\.\d+)'
    - 'requires ruby version >= (?P<oldest>\d\.\d)[\d.]*,? (?!<)'
  root_causes:
    - The active Ruby is not the one in the Gemfile or .ruby-version
  fixes:
    - step: Use a Ruby version in the range that is named, or change the ruby line of the Gemfile and .ruby-version
      command: ruby --version

- id: starter-gem-permission
  title: gem may not write to the system's folder
  category: ruby
  severity: low
  pattern:
    - 'Gem::FilePermissionError|You don''t have write permissions for the \S+ directory|Bundler::PermissionError'
  symptoms:
    - You don't have write permissions for the /var/lib/gems/3.1.0 directory.
  near_misses:
    - npm error code EACCES
  keywords: [gem install permission denied]
  root_causes:
    - The system's Ruby keeps its gems in a folder of root's
  fixes:
    - step: Install gems under your home, and keep this in your shell's profile
      command: export GEM_HOME="$HOME/.gem" PATH="$HOME/.gem/bin:$PATH"

- id: starter-bundler-platform
  title: Gemfile.lock lacks this platform
  category: ruby
  severity: low
  pattern:
    - 'Your bundle only supports platforms'
  symptoms:
    - Your bundle only supports platforms ["arm64-darwin-23"] but your local platform is x86_64-linux.
  near_misses:
    - Your Ruby version is 3.1.2, but your Gemfile specified 3.3.0
  keywords: [bundle only supports platforms]
  values:
    - 'platform\s+is\s+(?P<platform>[\w-]+)'
  root_causes:
    - It was locked on another system
  fixes:
    - step: Add the platform, and commit the lock file
      command: bundle lock --add-platform <platform>

- id: starter-rails-migrations
  title: Rails has pending migrations
  category: ruby
  severity: low
  pattern:
    - 'PendingMigrationError|Migrations are pending\. To resolve'
  symptoms:
    - 'ActiveRecord::PendingMigrationError: Migrations are pending.'
  near_misses:
    - ActiveRecord::NoDatabaseError
  keywords: [rails pending migration]
  root_causes:
    - The code has migrations that this database has not run
  fixes:
    - step: See which are pending, and then run bin/rails db:migrate; for the tests' database, set RAILS_ENV=test
      command: bin/rails db:migrate:status
    - step: Run them
      command: bin/rails db:migrate

- id: starter-ruby-too-new
  title: The code is too old for this Ruby
  category: ruby
  severity: medium
  several: true
  toolchain: ruby
  cases:
    'undefined method .new. for (class )?BigDecimal': {newest: '2.6'}
    'undefined method .(escape|unescape|encode|decode). for (module )?URI\b|tried to create Proc object without a block': {newest: '2.7'}
    'Psych::(BadAlias|AliasesNotEnabled|DisallowedClass)|Alias parsing was not enabled|Tried to load unspecified class': {newest: '3.0', psych: 'true'}
    'undefined method .(untaint|taint|tainted\?)''|undefined method .exists\?. for (class )?(File|Dir)|uninitialized constant (\w+::)*(Fixnum|Bignum)': {newest: '3.1'}
    'uninitialized constant DidYouMean::SPELL_CHECKERS': {newest: '3.3'}
  symptoms:
    - "undefined method `untaint' for \"/srv/shop\":String (NoMethodError)"
    - uninitialized constant Fixnum (NameError)
    - 'Unknown alias: default (Psych::BadAlias)'
  near_misses:
    - "undefined method `total' for nil:NilClass (NoMethodError)"
  keywords: [old gem on ruby 3, broke after upgrading ruby]
  values:
    - '(?P<old_bundler>gems/bundler-1\.)'
  root_causes:
    - It uses something that a newer Ruby has removed or changed
  fixes:
    - step: The lock file asks for Bundler 1, which is too old for this Ruby. Use the Bundler that came with Ruby
      when: old_bundler
      command: export BUNDLER_VERSION="$(ruby -e 'puts Gem::Specification.find_all_by_name("bundler").map(&:version).max')"
    - step: 'Psych 4 loads YAML safely. Pass aliases: true or permitted_classes, or pin psych below version 4 in the Gemfile'
      when: psych
    - step: Upgrade the gem at the top of the trace to a newer version
      when: culprit !old_bundler !psych
      command: bundle update <culprit>
    - step: In your own code, use the replacement, such as File.exist? or Integer
      when: '!culprit !psych'

- id: starter-bundler-version
  title: The lock file asks for another Bundler
  category: ruby
  severity: low
  pattern:
    - 'Could not find ''bundler'' \([\d.]+\) required by|can''t find gem bundler \(.{1,20}\) with executable|You must use Bundler \d+ or greater'
    - 'Bundler could not find compatible versions for gem "bundler"|the current Bundler version \([\d.]+\) does not satisfy'
  symptoms:
    - Could not find 'bundler' (1.17.3) required by your /srv/shop/Gemfile.lock. (Gem::GemNotFoundException)
  near_misses:
    - Could not find rack-3.0.8 in locally installed gems
  keywords: [bundled with version not installed]
  values:
    - '(?:gem install bundler:|''bundler'' \(|bundler \(?[~>= ]+)(?P<version>\d[\d.]*)'
  root_causes:
    - Gemfile.lock or the gemspec names a version of Bundler that is not installed
  fixes:
    - step: Install that version of Bundler
      when: version
      command: gem install bundler --version '~> <version>'
    - step: Install the version under BUNDLED WITH in Gemfile.lock, or move the project to this one with bundle update --bundler

- id: starter-gem-native-extension
  title: A gem's native extension failed to build
  category: ruby
  severity: medium
  general: true
  toolchain: ruby
  pattern:
    - 'Failed to build gem native extension|Gem::Ext::BuildError|mkmf\.rb can''t find header files|An error occurred while installing \S+ \(.{1,30}\), and Bundler cannot'
  symptoms:
    - 'Gem::Ext::BuildError: ERROR: Failed to build gem native extension.'
    - mkmf.rb can't find header files for ruby at /usr/lib/ruby/include/ruby.h
  near_misses:
    - Could not find nokogiri-1.15.4 in locally installed gems
  keywords: [bundle install fails compiling a gem, extconf failed]
  values:
    - 'header files for ruby at \S+/(?P<header>ruby\.h)'
    - '(?:installing |gems/)(?P<library>mysql2|pg|sqlite3|nokogiri|psych|rmagick|curb)\b'
  root_causes:
    - Ruby's headers, a compiler or a library's development package is missing
    - The gem's version is too old for this Ruby
  fixes:
    - step: Install the development package that it needs
      when: package
      command: sudo apt install <package>
    - step: Read the first error in the build's output. If a header or compiler is missing, install the build tools
      when: '!package'
      command: sudo apt install build-essential ruby-dev
    - step: If its C code does not compile, upgrade the gem to a newer version, or use an older Ruby
      when: '!header'
      command: bundle update <culprit>

- id: starter-gem-activated
  title: Another version of the gem is already loaded
  category: ruby
  severity: low
  pattern:
    - 'You have already activated \S+ [\d.]+, but your Gemfile requires'
  symptoms:
    - You have already activated rake 13.0.6, but your Gemfile requires rake 12.3.3.
  near_misses:
    - Your Ruby version is 3.1.2, but your Gemfile specified 3.3.0
  keywords: [forgot bundle exec]
  root_causes:
    - The command ran outside Bundler, and took the newest installed version
  fixes:
    - step: Put bundle exec before the command

- id: starter-gem-yanked
  title: The locked version of a gem was withdrawn
  category: ruby
  severity: medium
  pattern:
    - 'Your bundle is locked to \S+ \(.{1,30}\).{0,120}(can no longer be found|could not be found)'
  symptoms:
    - Your bundle is locked to mimemagic (0.3.5), but that version could not be found in any of the sources listed in your Gemfile.
  near_misses:
    - Could not find rack-3.0.8 in locally installed gems
  keywords: [gem was yanked]
  values:
    - 'locked to (?P<name>[\w-]+)'
  root_causes:
    - Its author has yanked that version
  fixes:
    - step: Move that gem alone to a version that exists
      command: bundle update --conservative <name>
