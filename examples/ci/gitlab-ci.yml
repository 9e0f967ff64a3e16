# The project has allternit-conformance among its devDependencies, and ALLTERNIT_TOKEN as a masked variable.
conformance:
  image: node:22
  script:
    - npm ci
    - >-
      npx --no -- allternit-conformance run
      --start "npm start"
      --server http://127.0.0.1:3000/mcp/server
      --out conformance-report
  artifacts:
    when: always
    paths:
      - conformance-report
    reports:
      junit: conformance-report/junit.xml
