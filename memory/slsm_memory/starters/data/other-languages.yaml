# Ruby, PHP, Perl and .NET.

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
    - 'such file -- (?P<gem>\w[\w-]*)'
  root_causes:
    - The gem is not installed or not in the Gemfile, or your own file is not on the load path
  fixes:
    - step: For your own file, use require_relative, or put its folder on the load path
      command: export RUBYLIB="$PWD/lib"
    - step: If it is a gem, check its name and add it; then run with bundle exec
      command: bundle add <gem>

- id: starter-ruby-version
  title: The project needs another Ruby
  category: ruby
  severity: medium
  pattern:
    - 'Your Ruby version is [\d.]+, but your Gemfile specified|rbenv: version \S+ is not installed|requires ruby version [<>=~]'
  symptoms:
    - Your Ruby version is 3.1.2, but your Gemfile specified 3.3.0
  near_misses:
    - Your bundle only supports platforms ["arm64-darwin-23"]
  keywords: [wrong ruby version]
  values:
    - '(?:specified |rbenv: version .)(?P<version>\d+\.\d+\.\d+)'
  root_causes:
    - The active Ruby is not the one in the Gemfile or .ruby-version
  fixes:
    - step: Install it with your version manager
      command: rbenv install <version>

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
    - 'PendingMigrationError|Migrations are pending'
  symptoms:
    - 'ActiveRecord::PendingMigrationError: Migrations are pending.'
  near_misses:
    - ActiveRecord::NoDatabaseError
  keywords: [rails pending migration]
  root_causes:
    - The code has migrations that this database has not run
  fixes:
    - step: Run them; for the tests' database, set RAILS_ENV=test
      command: bin/rails db:migrate

- id: starter-composer-autoload
  title: Composer's dependencies are not installed
  category: php
  severity: medium
  pattern:
    - 'vendor/autoload\.php.{0,3}(: Failed to open stream|\(include_path)'
  symptoms:
    - "PHP Fatal error:  Uncaught Error: Failed opening required '/srv/app/vendor/autoload.php' (include_path='.:/usr/share/php')"
  near_misses:
    - 'PHP Fatal error:  Uncaught Error: Class "App\Cart" not found'
  keywords: [vendor autoload missing]
  root_causes:
    - The vendor folder is not committed
  fixes:
    - step: Install them
      command: composer install

- id: starter-php-extension
  title: A PHP extension is missing
  category: php
  severity: medium
  several: true
  pattern:
    - 'requires (PHP extension )?ext-\w+ .{0,60}missing|PDOException.{0,20}could not find driver|Call to undefined function (mb|curl|gd|mysqli|simplexml|bc)_?[a-z]'
  symptoms:
    - Root composer.json requires PHP extension ext-intl * but it is missing from your system.
    - 'PHP Fatal error:  Uncaught PDOException: could not find driver'
  near_misses:
    - 'java.sql.SQLException: No suitable driver found'
  keywords: [php extension not installed, pdo driver missing]
  values:
    - 'ext-(?P<extension>\w+)'
  root_causes:
    - Extensions are separate packages, for each version of PHP
  fixes:
    - step: See which are loaded
      command: php -m
    - step: Install the one that is missing; in PHP's image, use docker-php-ext-install
      command: sudo apt install php-<extension>

- id: starter-php-memory
  title: PHP reached its memory limit
  category: php
  severity: medium
  pattern:
    - 'Allowed memory size of \d+ bytes exhausted'
  symptoms:
    - 'PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes)'
  near_misses:
    - 'java.lang.OutOfMemoryError: Java heap space'
  keywords: [php memory_limit exhausted]
  values:
    - 'exhausted .* in (?P<script>\S+\.php)'
  root_causes:
    - The script loads too much at once or loops without end, or memory_limit is too low
  fixes:
    - step: Work in pieces, or raise memory_limit in php.ini; this shows where that is
      command: php --ini
    - step: Or raise it for one run
      command: php -d memory_limit=1G <script>

- id: starter-perl-module
  title: Perl cannot find a module
  category: perl
  severity: medium
  several: true
  pattern:
    - 'Can''t locate \S+\.pm in @INC'
  symptoms:
    - Can't locate JSON/XS.pm in @INC (you may need to install the JSON::XS module)
  near_misses:
    - Can't locate object method "new" via package "Cart"
  keywords: [perl module not installed]
  values:
    - 'install the (?P<name>[\w:]+) module'
  root_causes:
    - It is not installed, or your own module's folder is not in @INC
  fixes:
    - step: For your own module, name its folder
      command: export PERL5LIB="$PWD/lib"
    - step: If it is from CPAN, install it
      command: cpanm <name>

- id: starter-dotnet-sdk
  title: The project needs another .NET SDK or runtime
  category: dotnet
  severity: medium
  pattern:
    - 'NETSDK1045|compatible \.NET SDK was not found|You must install or update \.NET to run'
  symptoms:
    - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
  near_misses:
    - "error NETSDK1004: Assets file 'obj/project.assets.json' not found."
  keywords: [dotnet sdk not found]
  root_causes:
    - The target framework, or global.json, asks for a version that is not installed
  fixes:
    - step: List what is installed, and install the version that is named
      command: dotnet --list-sdks; dotnet --list-runtimes

- id: starter-dotnet-restore
  title: The .NET packages are not restored
  category: dotnet
  severity: low
  pattern:
    - 'NETSDK1004|project\.assets\.json'' not found'
  symptoms:
    - "error NETSDK1004: Assets file '/srv/app/obj/project.assets.json' not found. Run a NuGet package restore to generate this file."
  near_misses:
    - 'error NETSDK1045: The current .NET SDK does not support targeting .NET 9.0.'
  keywords: [project.assets.json not found]
  root_causes:
    - The build ran with --no-restore in a fresh checkout
  fixes:
    - step: Restore them
      command: dotnet restore
