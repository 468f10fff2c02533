# Old Java projects on a newer JDK, Maven or Gradle.

- id: starter-jvm-too-new
  title: The project is too old for this JDK
  category: java
  severity: medium
  several: true
  toolchain: java
  cases:
    '(Source|Target) option (1\.)?[567] is no longer supported|release version [567] not supported|invalid (target|source) release: 1\.[567]\b': {newest: 8, level: 'true'}
    'package javax\.(xml\.(bind|ws|soap)|annotation|activation|jws)[\w.]* does not exist|(NoClassDefFoundError|ClassNotFoundException): javax.(xml.bind|activation|annotation.Generated)': {newest: 8, java_ee: 'true'}
    'Could not determine java version from|Could not find (artifact \S+:tools:jar|tools\.jar)|AppClassLoader cannot be cast to (class )?java\.net\.URLClassLoader|package sun\.(misc|reflect) does not exist|Unrecognized VM option .(MaxPermSize|PermSize|UseConcMarkSweepGC)': {newest: 8}
    'Could not initialize class org\.codehaus\.groovy\.(vmplugin|reflection|runtime)|class lombok\.\S+ .{0,80}cannot access class com\.sun\.tools|module jdk\.compiler does not (export|"opens)|Cannot access defaults field of Properties': {newest: 11}
    'JCImport does not have member field|is not supported by the current version of Byte Buddy|Security Manager is deprecated and will be removed': {newest: 17}
  symptoms:
    - '[ERROR] Source option 5 is no longer supported. Use 7 or later.'
    - 'java.lang.NoClassDefFoundError: Could not initialize class org.codehaus.groovy.vmplugin.v7.Java7'
    - "Could not determine java version from '17.0.15'."
  near_misses:
    - 'error: release version 21 not supported'
  keywords: [old maven project on new jdk, old gradle on new java, jaxb missing in java 11, lombok on new jdk]
  root_causes:
    - The project, or its build tool or plugin, uses something that a newer JDK has removed or closed
  fixes:
    - step: Compile for Java 8. If pom.xml sets the source and target itself, raise them there
      when: level !gradle
      command: mvn -Dmaven.compiler.source=8 -Dmaven.compiler.target=8 package
    - step: Raise sourceCompatibility and targetCompatibility to 8 in the build
      when: level gradle
    - step: Add what Java 11 dropped as a dependency, such as javax.xml.bind:jaxb-api or javax.annotation:javax.annotation-api
      when: java_ee
    - step: Upgrade Gradle, or the plugin or library in the trace, to a newer version that supports this JDK
      when: '!level !java_ee'

- id: starter-gradle-too-new
  title: The build script is too old for this Gradle
  category: java
  severity: medium
  pattern:
    - 'Could not find method (compile|testCompile|runtime|testRuntime|jcenter|leftShift)\(\) for arguments|Plugin with id ''(maven|osgi|findbugs)'' not found'
  symptoms:
    - Could not find method compile() for arguments [junit:junit:4.12] on object of type DefaultDependencyHandler.
  near_misses:
    - Could not find method implementaton() for arguments [junit:junit:4.12]
  keywords: [gradle 7 removed compile]
  root_causes:
    - A newer Gradle has removed it, as version 7 did compile, testCompile and runtime
  fixes:
    - step: Use the older Gradle that the project asks for, through its wrapper
      when: gradle
      command: ./gradlew build
    - step: Use an older Gradle, or write implementation, testImplementation and runtimeOnly in their place

- id: starter-maven-http-blocked
  title: Maven refuses a repository without TLS
  category: java
  severity: medium
  pattern:
    - 'maven-default-http-blocker|Blocked mirror for repositories|501,? (ReasonPhrase: ?)?HTTPS Required|Using insecure protocols with repositories'
  symptoms:
    - 'Blocked mirror for repositories: [acme (http://repo.example.com/maven, default, releases)]'
  near_misses:
    - Could not find artifact com.acme:core:jar:2.1 in central
  keywords: [maven 3.8 blocks http repositories]
  root_causes:
    - Since Maven 3.8.1 and Gradle 7, repositories at http:// addresses are blocked
  fixes:
    - step: Find the repository's address, and change it to https
      command: grep -rnE --include=pom.xml --include='*.gradle' 'url.{1,3}http://' .
